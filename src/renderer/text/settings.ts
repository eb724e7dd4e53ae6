import type { ModelInfo } from '@shared/models'
import type { PromptSet } from '@shared/prompts'
import type { Resampling } from '@shared/results'
import type { Run } from '@shared/runs'
import { randomFamilies, type RandomFamily, type TransportInfo } from '@shared/transports'
import { ablationTitles, deviceTitles, metricTitles, shortName, siteTitles } from './names'
import { counted, duration, layerRange, moment, whole } from './numbers'

export type Setting = [name: string, value: string]

const shortHash = (hash: string) => hash.slice(0, 12)
export const familyKeeps = (family: RandomFamily) => `${family}, which keeps ${randomFamilies[family]}`

function prompts({ name, rows, origin, exact }: PromptSet): Setting {
  const seed = origin.kind === 'task' && !name.includes('seed') ? `, seed ${origin.seed}` : ''
  return ['Prompts', `${name} (${counted(rows.length, 'row')}${seed}${exact ? ', spaces as written' : ''})`]
}

const intervals = ({ count, unit }: Resampling): Setting => ['Intervals', `95%, bootstrap over ${count} ${unit}`]

function transport({ kind, hash, fit }: TransportInfo): Setting {
  return ['Transport', `${kind} ${shortHash(hash)} (${fit ? counted(fit.sequences, 'sequence') : 'unverified'})`]
}

function ownSettings({ kind, request, result }: Run): Setting[] {
  switch (kind) {
    case 'lens':
      return result.lanes.flatMap((lane): Setting[] => {
        if (lane.family) return [['Random-J', familyKeeps(lane.family)]]
        return lane.transport ? [transport(lane.transport)] : []
      })
    case 'fit':
      return [
        ['Corpus', request.corpus.name],
        ['Sequences', `${result.sequences} used, ${result.skipped} skipped`],
        ['Tokens', `${request.tokens}, skipping the first ${request.skipFirst}`],
        transport(result.transport),
      ]
    case 'compare':
      return [
        prompts(request.prompts),
        ...result.lanes.flatMap((lane) => ('transport' in lane ? [transport(lane.transport)] : [])),
        ['Protocol', result.prespecified ? 'prespecified' : 'exploratory'],
        ['Search', `best rank over layers ${layerRange(result.layers)} at the last position`],
        ['Random-J', `${counted(request.draws, 'draw')} of ${familyKeeps(request.random)}`],
        ['Margin', `${result.margin} bit`],
        intervals(result.resampling),
      ]
    case 'patch':
      return [
        prompts(request.prompts),
        ['Sites', siteTitles[result.sites]],
        ['Metric', metricTitles[result.metric]],
        intervals(result.resampling),
      ]
    case 'recover':
      return [prompts(request.prompts), ['Ablation', ablationTitles[result.ablation]], intervals(result.resampling)]
  }
}

export function modelSettings(model: ModelInfo, wholeHashes = false): Setting[] {
  const hash = (text: string) => (wholeHashes ? text : shortHash(text))
  return [
    ['Family', model.family],
    ['Layers', String(model.layers)],
    ['Heads', String(model.heads)],
    ['Width', whole(model.width)],
    ['Vocabulary', whole(model.vocabulary)],
    ['Context', whole(model.context)],
    ['Parameters', whole(model.parameters)],
    ...(model.commit ? [['Commit', hash(model.commit)] satisfies Setting] : []),
    ['Fingerprint', hash(model.fingerprint)],
  ]
}

export function runSettings(run: Run): Setting[] {
  return [
    ...ownSettings(run),
    ['Model', shortName(run.result.model.source)],
    ['Device', deviceTitles[run.result.device]],
    ['BOS', run.result.bos ? 'prepended' : 'none'],
    ['Seed', String(run.request.seed)],
    [`Run ${run.id}`, `${moment(run.startedAt)}, ${duration(run.seconds)}, Lensbench ${run.version}`],
  ]
}
