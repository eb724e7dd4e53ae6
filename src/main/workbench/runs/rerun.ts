import { InputError } from '@shared/failure'
import type { PromptSet } from '@shared/prompts'
import { adjustable, optionName, type Changes } from '@shared/request-settings'
import { runRequestSchema, type RunRequest } from '@shared/requests'
import type { Run } from '@shared/runs'
import type { Project } from '../project'

/** Where the run's own model is now: the project may have found it in another place. */
export function sourceOfModel({ store }: Project, { result: { model } }: Run): string {
  const present = store.settings.get().model
  if (present?.fingerprint === model.fingerprint) return present.source
  return model.commit ? `${model.source.split('@')[0]}@${model.commit}` : model.source
}

/** A stored run's request with changes. The inputs are the project's copies, so they are what the run used. */
export function changedRequest(run: Run, changes: Changes, inputs: { model: string; prompts?: PromptSet }): RunRequest {
  const names = adjustable(run.kind).map(({ name }) => name)
  const stranger = Object.keys(changes).find((name) => !names.includes(name))
  if (stranger !== undefined) {
    throw new InputError(
      `A ${run.kind} run has no setting ${optionName(stranger)}. Choose from: ${names.map(optionName).join(', ')}.`,
    )
  }
  const { model, prompts } = inputs
  const { data, error } = runRequestSchema.safeParse({
    ...run.request,
    ...changes,
    model,
    ...(prompts && { prompts, input: prompts }),
    extend: undefined,
  })
  if (data) return data
  const { path, message } = error.issues[0]!
  throw new InputError(`${optionName(String(path[0]))}: ${message}. Correct it and try again.`)
}

/** A folder's weights can change under its name, and the result would then pass for a repeat. */
export function requireSameModel(run: Run, found: { source: string; fingerprint: string }): void {
  if (found.fingerprint === run.fingerprint) return
  throw new InputError(
    `${found.source} has changed since run ${run.id}. Restore it, or choose the model to run on explicitly.`,
  )
}
