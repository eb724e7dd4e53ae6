import { isDeepStrictEqual } from 'node:util'
import { fileOriginOf, type PromptSet } from '@shared/prompts'
import type { Run } from '@shared/runs'
import { fileHash } from '../../files/text-file'
import type { Bench } from '../bench'
import { editedMark } from '../prompts/edit'

async function modelChanges({ engine, project }: Bench, { fingerprint, result: { model } }: Run): Promise<string[]> {
  const present = project.store.settings.get().model
  const isPresent = present?.source === model.source
  // A hub model that is not in use might have to be downloaded, and its commit is on record anyway.
  if (!isPresent && (model.commit || present?.fingerprint === fingerprint)) return []
  const now = model.commit ? present : await engine.call('describeModel', { model: model.source }).catch(() => null)
  if (!now) return [`The model is no longer at ${model.source}.`]
  return now.fingerprint === fingerprint ? [] : [`The model ${model.source} has changed since this run.`]
}

async function promptChanges({ project: { store } }: Bench, { name, origin, rows }: PromptSet) {
  const kept = 'The run keeps the prompts that it used.'
  const namesakes = store.promptSets.list().filter((set) => [name, name + editedMark].includes(set.name))
  if (namesakes.length > 0 && !namesakes.some(({ id }) => isDeepStrictEqual(store.promptSets.get(id).rows, rows)))
    return [`The project's set ${name} has changed since this run. ${kept}`]
  const file = fileOriginOf(origin)
  const now = file && (await fileHash(file.path))
  return now && now !== file.sha256 ? [`${file.path} has changed since this run. ${kept}`] : []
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
