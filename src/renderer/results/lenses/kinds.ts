import { h } from 'vue'
import { searchText } from '@shared/protocols'
import { counted } from '../../text/numbers'
import { intervalSetting, promptSetting, transportSetting, type Setting } from '../../text/settings'
import type { KindDisplays } from '../kind'
import CompareFigures from './CompareFigures.vue'
import LensFigures from './grid/LensFigures.vue'
import { familyKeeps, verdictTitles } from './names'

export const lensKinds: KindDisplays = {
  lens: {
    view: 'lenses',
    settings: ({ result }) =>
      result.lanes.flatMap((lane): Setting[] => {
        if (lane.family) return [['Random-J', familyKeeps(lane.family)]]
        return lane.transport ? [transportSetting(lane.transport)] : []
      }),
    figures: ({ result }) => h(LensFigures, { result }),
  },
  compare: {
    view: 'compare',
    verdict: ({ result }) => verdictTitles[result.verdict],
    settings: ({ request, result }) => [
      promptSetting(request.prompts),
      ...result.lanes.flatMap((lane) => ('transport' in lane ? [transportSetting(lane.transport)] : [])),
      ['Protocol', result.prespecified ? 'prespecified' : 'exploratory'],
      ['Search', searchText(result.protocol, result.layers)],
      ['Random-J', `${counted(request.draws, 'draw')} of ${familyKeeps(request.random)}`],
      ['Margin', `${result.margin} bit`],
      intervalSetting(result.resampling),
    ],
    figures: ({ result }) => h(CompareFigures, { result }),
  },
}
