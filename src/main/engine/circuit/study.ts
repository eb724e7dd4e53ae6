// What every run on a set of pairs starts and ends with.
import type { RequestOf } from '@shared/requests'
import type { Flag, TaskCheck, TaskFindings } from '@shared/results'
import type { Context } from '../model/model'
import { Resampler } from '../stats/resampler'
import { readPairs } from './pairs'

export type Study = ReturnType<typeof openStudy>

export function openStudy(context: Context, request: Pick<RequestOf<'check'>, 'prompts' | 'bos' | 'seed'>) {
  const { pairs, notes } = readPairs(context, request.prompts, request.bos)
  const templates = pairs.map(({ template }) => template)
  return { pairs, notes, templates, resampler: new Resampler(templates, request.seed) }
}

export function checkTask({ resampler }: Study, cleanMargins: readonly number[]): TaskCheck {
  const margin = resampler.mean(cleanMargins)
  const accuracy = resampler.mean(cleanMargins.map((value) => Number(value > 0)))
  return { margin, accuracy, solved: (margin.low ?? margin.value) > 0 && accuracy.value > 0.5 }
}

export const inPercent = (share: number): string => `${Math.round(100 * share)}%`

/** @param cleanMargins the whole model's logit difference on each clean prompt */
export function taskFindings(study: Study, cleanMargins: readonly number[], sentence: string, flags: Flag[] = []) {
  const task = checkTask(study, cleanMargins)
  const message =
    `The model does not solve this task: its margin on the clean prompts is ${task.margin.value.toFixed(2)}, and it ` +
    `prefers the answer on ${inPercent(task.accuracy.value)} of them. There may be no mechanism to find.`
  return {
    promptCount: study.pairs.length,
    task,
    resampling: study.resampler.resampling,
    notes: study.notes,
    sentence,
    flags: task.solved ? flags : [{ code: 'task-unsolved', message }, ...flags],
  } satisfies TaskFindings
}
