import { h } from 'vue'
import { intervalSetting, promptSetting } from '../../text/settings'
import type { KindDisplays } from '../kind'
import { ablationTitles, metricTitles, siteTitles } from './names'
import PatchFigures from './PatchFigures.vue'
import RecoveryFigures from './RecoveryFigures.vue'

export const circuitKinds: KindDisplays = {
  patch: {
    view: 'patching',
    settings: ({ request, result }) => [
      promptSetting(request.prompts),
      ['Sites', siteTitles[result.sites]],
      ['Metric', metricTitles[result.metric]],
      intervalSetting(result.resampling),
    ],
    figures: ({ result }) => h(PatchFigures, { result }),
  },
  recover: {
    view: 'leaderboard',
    settings: ({ request, result }) => [
      promptSetting(request.prompts),
      ['Ablation', ablationTitles[result.ablation]],
      intervalSetting(result.resampling),
    ],
    figures: ({ result }) => h(RecoveryFigures, { result }),
  },
}
