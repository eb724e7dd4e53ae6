import type { ModelInfo } from '@shared/models'
import type { PromptSet } from '@shared/prompts'
import type { Resampling } from '@shared/results'
import type { Run } from '@shared/runs'
import type { TransportInfo } from '@shared/transports'
import { deviceTitles, shortName } from './names'
import { counted, duration, moment, whole } from './numbers'

export type Setting = [name: string, value: string]

export const shortHash = (hash: string) => hash.slice(0, 12)

export function promptSetting({ name, rows, origin, exact, notes = [] }: PromptSet): Setting {
  const seed = origin.kind === 'task' && !name.includes('seed') ? `, seed ${origin.seed}` : ''
  return [
    'Prompts',
    [`${name} (${counted(rows.length, 'row')}${seed}${exact ? ', spaces as written' : ''})`, ...notes].join('. '),
  ]
}

export function transportSetting({ kind, hash, fit }: TransportInfo): Setting {
  return ['Transport', `${kind} ${shortHash(hash)} (${fit ? counted(fit.sequences, 'sequence') : 'unverified'})`]
}

export const intervalSetting = ({ count, unit }: Resampling): Setting => [
  'Intervals',
  `95%, bootstrap over ${count} ${unit}`,
]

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

/** What every run has, whatever its kind. */
export function commonSettings(run: Run): Setting[] {
  return [
    ['Model', shortName(run.result.model.source)],
    ['Device', deviceTitles[run.result.device]],
    ['BOS', run.result.bos ? 'prepended' : 'none'],
    ['Seed', String(run.request.seed)],
    [`Run ${run.id}`, `${moment(run.startedAt)}, ${duration(run.seconds)}, Lensbench ${run.version}`],
  ]
}
