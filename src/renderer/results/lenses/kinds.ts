import { h } from 'vue'
import { placesText, searchText } from '@shared/protocols'
import { operations } from '@shared/requests'
import { counted, layerRange } from '../../text/numbers'
import { intervalSetting, promptSetting, shortHash, transportSetting, type Setting } from '../../text/settings'
import type { KindDisplays } from '../kind'
import CompareFigures from './CompareFigures.vue'
import LensFigures from './grid/LensFigures.vue'
import InterventionFigures from './intervention/InterventionFigures.vue'
import { familyKeeps, standingTitle, verdictTitles } from './names'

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
      ['Protocol', `${shortHash(result.protocol.hash)}, ${standingTitle(result.standing)}. ${result.standing.reason}`],
      ['Search', searchText(result.protocol, result.layers)],
      ['Summary', request.summary],
      ['Random-J', `${counted(request.draws, 'draw')} of ${familyKeeps(request.random)}`],
      ['Margin', `${result.margin} bit`],
      intervalSetting(result.resampling),
    ],
    figures: ({ result }) => h(CompareFigures, { result }),
  },
  intervene: {
    view: 'intervene',
    settings: ({ request, result }) => [
      ...(typeof request.input === 'string' ? [] : [promptSetting(request.input), intervalSetting(result.resampling)]),
      ['Edit', operations[result.operation]],
      ['Layers', layerRange(result.layers)],
      ['At', placesText(request.positions)],
      ...result.lanes.flatMap(({ transport }) => (transport ? [transportSetting(transport)] : [])),
      ['Random', `${counted(request.draws, 'direction')} for each lane, in edits of the same norm`],
    ],
    figures: ({ result }) => h(InterventionFigures, { result }),
  },
}
