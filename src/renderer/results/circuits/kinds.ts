import { h } from 'vue'
import type { PromptSet } from '@shared/prompts'
import type { TaskFindings } from '@shared/results'
import { counted, estimate, percent } from '../../text/numbers'
import { intervalSetting, promptSetting, type Setting } from '../../text/settings'
import type { KindDisplays } from '../kind'
import AblationFigures from './AblationFigures.vue'
import AttentionFigures from './AttentionFigures.vue'
import AttributionFigures from './AttributionFigures.vue'
import CheckFigures from './CheckFigures.vue'
import DiscoveryFigures from './DiscoveryFigures.vue'
import { ablationTitles, directionTitles, methodTitles, metricTitles, placeTitles, siteTitles } from './names'
import PatchFigures from './PatchFigures.vue'
import RecoveryFigures from './RecoveryFigures.vue'

const onTask = (
  { request, result }: { request: { prompts: PromptSet }; result: TaskFindings },
  ...own: Setting[]
): Setting[] => [
  promptSetting(request.prompts),
  ['Margin', estimate(result.task.margin)],
  ['Accuracy', percent(result.task.accuracy.value, 0)],
  ...own,
  intervalSetting(result.resampling),
]

export const circuitKinds: KindDisplays = {
  check: {
    view: 'patching',
    settings: onTask,
    figures: ({ result }) => h(CheckFigures, { result }),
  },
  patch: {
    view: 'patching',
    settings: (run) => {
      const { sites, by, direction, metric, to } = run.result
      const paths: Setting[] = to ? [['Paths to', to.join(', ')]] : []
      const where = `${siteTitles[sites]}, ${placeTitles[by].toLowerCase()}`
      return onTask(
        run,
        ['Sites', where],
        ...paths,
        ['Direction', directionTitles[direction]],
        ['Metric', metricTitles[metric]],
      )
    },
    figures: ({ result }) => h(PatchFigures, { result }),
  },
  attention: {
    view: 'patching',
    settings: ({ request }) => [promptSetting(request.prompts)],
    figures: ({ result }) => h(AttentionFigures, { result }),
  },
  attribute: {
    view: 'patching',
    settings: onTask,
    figures: ({ result }) => h(AttributionFigures, { result }),
  },
  recover: {
    view: 'leaderboard',
    settings: (run) => onTask(run, ['Ablation', ablationTitles[run.result.ablation]]),
    figures: ({ result }) => h(RecoveryFigures, { result }),
  },
  ablate: {
    view: 'circuits',
    settings: (run) => onTask(run, ['Ablation', ablationTitles[run.result.ablation]]),
    figures: ({ request, result }) => h(AblationFigures, { result, circuit: request.circuit }),
  },
  discover: {
    view: 'discovery',
    settings: (run) => {
      const { method, metric, ablation, findCount, promptCount, inSample, circuit } = run.result
      const scoredOn = `${counted(promptCount, 'prompt')}, ${inSample ? 'in-sample' : 'held out'}`
      return onTask(
        run,
        ['Method', methodTitles[method] + (method === 'acdc' ? `, threshold ${run.request.threshold}` : '')],
        ['Metric', metricTitles[metric]],
        ['Ablation', ablationTitles[ablation] + (circuit.keepMlps ? ', MLPs kept' : '')],
        ['Found on', counted(findCount, 'prompt')],
        ['Scored on', scoredOn + (run.request.heldOut ? ` (${run.request.heldOut.name})` : '')],
      )
    },
    figures: ({ result }) => h(DiscoveryFigures, { result }),
  },
}
