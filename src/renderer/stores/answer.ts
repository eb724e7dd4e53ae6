import { ref, shallowRef, watch, type WatchSource } from 'vue'
import { toFailure } from '@shared/failure'

/** Asks again whenever `source` changes, and drops an answer that a newer question has overtaken. */
export function useAnswer<Question, Answer>(
  source: WatchSource<Question>,
  ask: (question: Question) => Promise<Answer> | null,
) {
  const answer = shallowRef<Answer | null>(null)
  const error = ref<string | null>(null)

  watch(
    source,
    async (question, _previous, onStale) => {
      let stale = false
      onStale(() => (stale = true))
      try {
        const given = await ask(question)
        if (!stale) [answer.value, error.value] = [given, null]
      } catch (thrown) {
        if (!stale) [answer.value, error.value] = [null, toFailure(thrown).message]
      }
    },
    { immediate: true },
  )
  return { answer, error }
}
