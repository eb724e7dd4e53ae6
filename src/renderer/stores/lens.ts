import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { Run } from '@shared/runs'
import { lensOrderSchema, type LensSettings } from '@shared/window/lenses'
import { useSession } from './session'
import { useTransportChoice } from './transport-choice'

export type LensForm = NonNullable<LensSettings['lens']>

const blank = lensOrderSchema.parse({ kind: 'lens', prompt: '', randomOf: [0] })

/** What Lenses is asked to read. Until the user edits it, it is the project's last lens. */
export const useLens = defineStore('lens', () => {
  const session = useSession()
  const transports = useTransportChoice()
  const edited = shallowRef<LensForm | null>(null)
  /** A stored run that is on show in place of the live readout. */
  const stored = shallowRef<Run<'lens'> | null>(null)

  const form = computed((): LensForm => ({
    ...(edited.value ?? session.project?.settings.lens ?? blank),
    transports: transports.value,
  }))

  function edit(change: Partial<LensForm>): void {
    edited.value = { ...form.value, ...change }
    if (change.transports) transports.value = change.transports
    stored.value = null
  }

  watch(
    () => session.project?.folder,
    () => {
      const last = session.project?.settings.lens?.transports
      transports.value = last?.length ? last : undefined
      edited.value = stored.value = null
    },
    { immediate: true, flush: 'post' },
  )

  return { form, stored, edit }
})
