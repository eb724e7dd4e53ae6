import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import type { PromptSet } from '@shared/prompts'
import type { Run } from '@shared/runs'
import { readPromptFile } from '../../prompts/prompt-file'
import type { Bench } from '../bench'

async function modelChanges({ engine, project }: Bench, { fingerprint, result: { model } }: Run): Promise<string[]> {
  const present = project.store.settings.get().model
  const isPresent = present?.source === model.source
  // A hub model that is not in use might have to be downloaded, and its commit is on record anyway.
  if (!isPresent && (model.commit || present?.fingerprint === fingerprint)) return []
  const now = model.commit ? present : await engine.call('describeModel', { model: model.source }).catch(() => null)
  if (!now) return [`The model is no longer at ${model.source}.`]
  return now.fingerprint === fingerprint ? [] : [`The model ${model.source} has changed since this run.`]
}

async function promptChanges({ project: { store } }: Bench, { name, origin, rows, exact }: PromptSet) {
  const kept = 'The run keeps the prompts that it used.'
  const newest = store.promptSets.list().find((set) => set.name === name)
  if (newest && !isDeepStrictEqual(store.promptSets.get(newest.id).rows, rows))
    return [`The project's set ${name} has changed since this run. ${kept}`]
  if (origin.kind !== 'file' || !existsSync(origin.path)) return []
  // By text alone, since how a file is read can change what is made of its other cells.
  const texts = (set: Pick<PromptSet, 'rows'>) =>
    set.rows.map(({ clean, corrupt, control }) => [clean, corrupt, control])
  const now = await readPromptFile(origin.path, { exact }).catch(() => null)
  return now && isDeepStrictEqual(texts(now), texts({ rows }))
    ? []
    : [`${origin.path} has changed since this run. ${kept}`]
}

/** A sentence for each input of a run that is no longer what it was. */
export async function changedInputs(bench: Bench, run: Run): Promise<string[]> {
  const { request } = run
  const prompts = 'prompts' in request ? request.prompts : 'input' in request ? request.input : ''
  return [
    ...(await modelChanges(bench, run)),
    ...(typeof prompts === 'string' ? [] : await promptChanges(bench, prompts)),
  ]
}
