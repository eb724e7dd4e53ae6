import { h } from 'vue'
import { searchText } from '@shared/protocols'
import type { TransportInfo } from '@shared/transports'
import { counted } from '../../text/numbers'
import { intervalSetting, promptSetting, shortHash, type Setting } from '../../text/settings'
import type { KindDisplays } from '../kind'
import CompareFigures from './CompareFigures.vue'
import LensFigures from './grid/LensFigures.vue'
import HalvesFigure from './HalvesFigure.vue'
import { familyKeeps, verdictTitles } from './names'

function transport({ kind, hash, fit }: TransportInfo): Setting {
  return ['Transport', `${kind} ${shortHash(hash)} (${fit ? counted(fit.sequences, 'sequence') : 'unverified'})`]
}

export const lensKinds: KindDisplays = {
  lens: {
    view: 'lenses',
    settings: ({ result }) =>
      result.lanes.flatMap((lane): Setting[] => {
        if (lane.family) return [['Random-J', familyKeeps(lane.family)]]
        return lane.transport ? [transport(lane.transport)] : []
      }),
    figures: ({ result }) => h(LensFigures, { result }),
  },
  fit: {
    view: 'transports',
    settings: ({ request, result }) => [
      ['Corpus', request.corpus.name],
      ['Sequences', `${result.sequences} used, ${result.skipped} skipped`],
      ['Tokens', `${request.tokens}, skipping the first ${request.skipFirst}`],
      transport(result.transport),
    ],
    figures: ({ result }) => h(HalvesFigure, { transport: result.transport }),
  },
  compare: {
    view: 'compare',
    verdict: ({ result }) => verdictTitles[result.verdict],
    settings: ({ request, result }) => [
      promptSetting(request.prompts),
      ...result.lanes.flatMap((lane) => ('transport' in lane ? [transport(lane.transport)] : [])),
      ['Protocol', result.prespecified ? 'prespecified' : 'exploratory'],
      ['Search', searchText(result.protocol, result.layers)],
      ['Random-J', `${counted(request.draws, 'draw')} of ${familyKeeps(request.random)}`],
      ['Margin', `${result.margin} bit`],
      intervalSetting(result.resampling),
    ],
    figures: ({ result }) => h(CompareFigures, { result }),
  },
}
