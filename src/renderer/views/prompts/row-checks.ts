import { computed, onScopeDispose, ref, shallowRef, triggerRef, watch, type Ref } from 'vue'
import { mostlyPaired, type InspectedPrompt, type PromptRow } from '@shared/prompts'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import type { Sheet } from './sheet'

const batchSize = 1000

/** Answers by row, asked for a batch at a time while any wanted row lacks one. An edited row is a new row. */
function useRowAnswers<Answer>(
  wanted: () => readonly PromptRow[],
  setting: () => string,
  ask: (rows: PromptRow[]) => Promise<Answer[]>,
  error: Ref<string | null>,
) {
  const known = shallowRef(new WeakMap<PromptRow, Answer>())
  let [asking, open] = [false, true]

  async function catchUp() {
    if (asking) return
    asking = true
    try {
      while (open) {
        const answers = known.value
        const rows = wanted()
          .filter((row) => !answers.has(row))
          .slice(0, batchSize)
        if (rows.length === 0) break
        for (const [index, answer] of (await ask(rows)).entries()) answers.set(rows[index]!, answer)
        triggerRef(known)
        error.value = null
      }
    } catch (thrown) {
      error.value = (thrown as Error).message
    }
    asking = false
  }

  watch(setting, () => (known.value = new WeakMap()), { flush: 'sync' })
  watch([wanted, setting], catchUp, { immediate: true })
  onScopeDispose(() => (open = false))
  return known
}

/** The tokens of the rows on show, and the problems of all rows, under the project's model. */
export function useRowChecks({ rows, exact }: Sheet, shown: () => readonly PromptRow[]) {
  const session = useSession()
  const error = ref<string | null>(null)
  const paired = computed(() => mostlyPaired(rows.value))
  const model = () => `${session.model?.fingerprint} ${session.project?.settings.bos}`

  const inspect = (rows: PromptRow[]) => call('inspectPrompts', { rows, exact })
  const tokens = useRowAnswers<InspectedPrompt>(shown, model, inspect, error)

  async function review(batch: PromptRow[]) {
    const { faults } = await call('reviewPrompts', { rows: batch, exact, paired: paired.value })
    const byRow = Map.groupBy(faults, ({ row }) => row)
    return batch.map(({ row }) => byRow.get(row)?.map(({ message }) => message) ?? [])
  }
  const faults = useRowAnswers(
    () => rows.value,
    () => `${model()} ${paired.value}`,
    review,
    error,
  )

  const tally = computed(() => {
    const known = faults.value
    const bad: number[] = []
    let unchecked = 0
    rows.value.forEach((row, index) => {
      const found = known.get(row)
      if (!found) unchecked++
      else if (found.length > 0) bad.push(index)
    })
    return { bad, unchecked }
  })

  return {
    tokensOf: (row: PromptRow) => tokens.value.get(row),
    faultsOf: (row: PromptRow) => faults.value.get(row) ?? [],
    tally,
    error,
  }
}
export type RowChecks = ReturnType<typeof useRowChecks>
