import { join } from 'node:path'
import { runRequestSchema } from '@shared/requests'
import { circuitRuns } from '../../src/main/engine/circuit'
import { readPromptFile } from '../../src/main/prompts/prompt-file'
import { engineContext } from './engine-context'
import { fixtures } from './scratch'

/** A fixture's model in the test's own process, and a way to make any circuit run with it on tiny-gpt2's prompts. */
export async function circuitBench(fixture, { rows = undefined, file = 'prompts.jsonl', ...settings } = {}) {
  const context = await engineContext(fixture, settings)
  const set = await readPromptFile(join(fixtures, 'tiny-gpt2', file), { exact: false })
  const prompts = { ...set, rows: set.rows.slice(0, rows) }
  const run = (given) => {
    const request = runRequestSchema.parse({ model: fixture, prompts, ...given })
    return context.runner.scoped(() => circuitRuns[request.kind](context, request))
  }
  return { context, prompts, run }
}
