import { ref, shallowRef, watch } from 'vue'
import { toFailure } from '@shared/failure'
import type { LensOrder } from '@shared/window/lenses'
import type { ResultOf } from '@shared/results'
import { call } from '../../bridge'

/** Long enough to pass over the middle of a word, and too short to notice. */
const pauseMilliseconds = 60

/** The readout of an order as it changes. The logit lane comes first, and an answer to an older order is dropped. */
export function useLiveLens(order: () => LensOrder, context: () => unknown) {
  const result = shallowRef<ResultOf<'lens'> | null>(null)
  const error = ref<string | null>(null)
  const reading = ref(false)
  const attempts = ref(0)

  watch(
    () => JSON.stringify([order(), context(), attempts.value]),
    async (_now, _before, onStale) => {
      let stale = false
      onStale(() => (stale = true))
      const whole = order()
      const steps = whole.transports?.length ? [{ ...whole, transports: [] }, whole] : [whole]
      reading.value = true
      await new Promise((resume) => setTimeout(resume, pauseMilliseconds))
      try {
        for (const step of steps) {
          const answer = whole.prompt && !stale ? await call('lens', step) : null
          if (stale) return
          ;[result.value, error.value] = [answer, null]
        }
      } catch (thrown) {
        if (stale) return
        ;[result.value, error.value] = [null, toFailure(thrown).message]
      }
      reading.value = false
    },
    { immediate: true },
  )
  return { result, error, reading, retry: () => attempts.value++ }
}
