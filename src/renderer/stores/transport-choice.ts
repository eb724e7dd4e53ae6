import { computed, ref, watch } from 'vue'
import { useMaterials } from './materials'

/** The ids of the transports that a form uses. It is the newest of each kind at first, and when another arrives. */
export function useTransportChoice() {
  const { transports } = useMaterials()
  const picked = ref<string[]>()
  watch(
    () => transports.value[0]?.id,
    () => (picked.value = undefined),
    { flush: 'sync' },
  )
  const newest = () =>
    ['jacobian', 'tuned'].flatMap((kind) => transports.value.find((own) => own.kind === kind)?.id ?? [])
  return computed({
    get: () => picked.value?.filter((id) => transports.value.some((own) => own.id === id)) ?? newest(),
    set: (ids: string[] | undefined) => (picked.value = ids),
  })
}
