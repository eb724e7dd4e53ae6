import { computed, ref, watch } from 'vue'

/** A choice from a newest-first list. It moves to each new arrival, and never names what is not in the list. */
export function useChoice<Item extends { id: string | number }>(items: () => Item[]) {
  const picked = ref<Item['id']>()
  watch(
    () => items()[0]?.id,
    () => (picked.value = undefined),
    { flush: 'sync' },
  )
  const item = computed(() => items().find(({ id }) => id === picked.value) ?? items()[0])
  const id = computed({ get: (): Item['id'] | undefined => item.value?.id, set: (id) => (picked.value = id) })
  return { id, item }
}
