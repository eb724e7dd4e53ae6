import type { RunKind } from '@shared/requests'
import { execute } from '../execute'
import type { Host } from '../host'
import { promptSets, type PromptOptions } from '../prompt-options'

/** The action of a command that makes one run for each task, and needs nothing but its options. */
export const onEachSet = (host: Host, kind: RunKind) => async (options: PromptOptions) => {
  await execute(host, options, async () => (await promptSets(options, host)).map((prompts) => ({ kind, prompts })))
}
