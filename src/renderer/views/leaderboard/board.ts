import { computed, ref } from 'vue'
import type { Ablation } from '@shared/circuits'
import type { Run } from '@shared/runs'
import { useAnswer } from '../../stores/answer'
import { useChoice } from '../../stores/choice'
import { onRunOpened, useRuns, useRunsOf } from '../../stores/runs'

/** Runs with the same one differ in their ablation alone. */
const study = ({ request, result }: Run<'recover'>) =>
  JSON.stringify([result.model.fingerprint, result.bos, request.seed, request.circuits, request.prompts.rows])

/** The one run whose circuits are ranked. Switching the ablation moves to the same study's run under that ablation. */
export function useBoard() {
  const runs = useRuns()
  const summaries = useRunsOf('recover')
  const { id: anchorId } = useChoice(() => summaries.value)
  const ablation = ref<Ablation>('resample')
  let lastAnchor: number | undefined

  async function runUnder(wanted: Ablation, id: number) {
    const anchor = await runs.load<'recover'>(id)
    const key = study(anchor)
    const candidates = [anchor, ...summaries.value.filter(({ fingerprint }) => fingerprint === anchor.fingerprint)]
    const found = await runs.find<'recover'>(candidates, (run) => run.request.ablation === wanted && study(run) === key)
    // A run that has just arrived is shown, even where its study lacks the ablation on show.
    if (!found && id !== lastAnchor) ablation.value = anchor.request.ablation
    lastAnchor = id
    return found
  }
  const { answer: run, error } = useAnswer(
    () => `${ablation.value} ${anchorId.value}`,
    () => (anchorId.value === undefined ? null : runUnder(ablation.value, anchorId.value)),
  )

  function show({ id, request }: Run<'recover'>) {
    anchorId.value = id
    ablation.value = request.ablation
  }
  onRunOpened('recover', show)
  const id = computed({ get: () => run.value?.id, set: (id) => void runs.load<'recover'>(id!).then(show) })

  return { summaries, id, ablation, run, error }
}
