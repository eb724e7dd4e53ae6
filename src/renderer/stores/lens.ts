import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { LensOrder } from '@shared/window/lenses'
import type { Run } from '@shared/runs'
import { useMaterials } from './materials'
import { useSession } from './session'

type Form = Required<Pick<LensOrder, 'prompt' | 'seed'>> & { track: string[] }

export const noTransport = 'none'

/** What Lenses is asked to read. Until the user edits it, it is the project's last lens. */
export const useLens = defineStore('lens', () => {
  const session = useSession()
  const { transports } = useMaterials()
  const edited = shallowRef<Form | null>(null)
  const picked = ref<string>()
  /** A stored run that is on show in place of the live readout. */
  const stored = shallowRef<Run<'lens'> | null>(null)

  const form = computed((): Form => {
    const { prompt = '', track = [], seed = 0 } = edited.value ?? session.project?.settings.lens ?? {}
    return { prompt, track: track.map(String), seed }
  })
  const transport = computed(() =>
    picked.value === noTransport
      ? undefined
      : (transports.value.find(({ id }) => id === picked.value) ?? transports.value[0]),
  )

  function edit(change: Partial<Form>, transportId = picked.value): void {
    edited.value = { ...form.value, ...change }
    picked.value = transportId
    stored.value = null
  }

  watch(
    [() => session.project?.folder, () => transports.value[0]?.id],
    ([folder], [folderBefore]) => {
      // A new transport takes over. Another project starts from its own last lens.
      const sameProject = folder === folderBefore
      picked.value = sameProject ? undefined : session.project?.settings.lens?.transports[0]
      if (!sameProject) edited.value = stored.value = null
    },
    { immediate: true, flush: 'sync' },
  )

  return { form, transport, stored, edit }
})
