import type { PromptSet } from '@shared/prompts'
import { readPromptFile } from '../prompts/prompt-file'
import { refuseBadRows } from '../prompts/row-faults'
import type { Engine } from './engine'

/** Read a prompt file, and refuse it if any row has a problem under this model. */
export async function readCheckedPrompts(
  engine: Engine,
  { path, exact, model, bos }: { path: string; exact: boolean; model: string; bos: boolean },
): Promise<PromptSet> {
  const prompts = await readPromptFile(path, { exact })
  const rows = await engine.call('inspectPrompts', { model, bos, prompts })
  refuseBadRows(
    path,
    rows.flatMap(({ row, problems }) => problems.map((message) => ({ row, message }))),
  )
  return prompts
}
