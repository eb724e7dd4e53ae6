import { computed, ref } from 'vue'
import { ablations, type Ablation } from '@shared/circuits'
import type { Run } from '@shared/runs'
import { useAnswer } from '../../stores/answer'
import { useChoice } from '../../stores/choice'
import { onRunOpened, useRuns, useRunsOf } from '../../stores/runs'

export type Board = Run<'recover'>

/** How far back, among the leaderboards of one model, a study's other runs are looked for. */
const mostSearched = 60

const taskOf = ({ request }: Board) => JSON.stringify([request.prompts.rows, request.prompts.exact])
/** Runs with the same one differ in their ablation alone. */
const studyOf = (run: Board) => JSON.stringify([run.request.seed, run.request.circuits, taskOf(run)])

/** The one run whose circuits are ranked. Switching the ablation moves to the same study's run under that ablation. */
export function useBoard() {
  const runs = useRuns()
  const summaries = useRunsOf('recover')
  const { id: anchorId } = useChoice(() => summaries.value)
  const ablation = ref<Ablation>('resample')
  let lastAnchor: number | undefined

  /** The anchor, and then the newest runs on its model with its BOS. */
  async function neighbours(id: number) {
    const anchor = await runs.load<'recover'>(id)
    const others = summaries.value.filter((run) => run.fingerprint === anchor.fingerprint && run.id !== id)
    const loaded = await Promise.all(others.slice(0, mostSearched).map((run) => runs.load<'recover'>(run.id)))
    const all = [anchor, ...loaded.filter(({ result }) => result.bos === anchor.result.bos)]
    const study = all.filter((run) => studyOf(run) === studyOf(anchor))
    const under = (name: Ablation) => study.find(({ request }) => request.ablation === name)
    // A run that has just arrived is shown, even where its study lacks the ablation on show.
    if (!under(ablation.value) && id !== lastAnchor) ablation.value = anchor.request.ablation
    lastAnchor = id
    return { all, study: ablations.flatMap((name) => under(name) ?? []) }
  }
  const { answer, error } = useAnswer(
    () => `${anchorId.value} ${summaries.value.length}`,
    () => (anchorId.value === undefined ? null : neighbours(anchorId.value)),
  )
  const isShown = ({ request }: Board) => request.ablation === ablation.value
  const study = computed(() => answer.value?.study ?? [])
  const run = computed(() => study.value.find(isShown))
  /** For each prompt set, its runs under the ablation on show, newest first. */
  const tasks = computed(() => {
    const shown = (answer.value?.all ?? []).filter(isShown).sort((a, b) => b.id - a.id)
    return [...Map.groupBy(shown, taskOf).values()].reverse()
  })

  function show({ id, request }: Board) {
    anchorId.value = id
    ablation.value = request.ablation
  }
  onRunOpened('recover', show)
  const id = computed({ get: () => run.value?.id, set: (id) => void runs.load<'recover'>(id!).then(show) })

  return { summaries, id, ablation, run, study, tasks, error }
}
