import { InputError } from '@shared/failure'
import type { PromptSet } from '@shared/prompts'
import { readPromptFile } from '../prompts/prompt-file'
import type { Engine } from './engine'

const listedProblems = 10

/** Read a prompt file, and refuse it if any row has a problem under this model. */
export async function readCheckedPrompts(
  engine: Engine,
  { path, exact, model, bos }: { path: string; exact: boolean; model: string; bos: boolean },
): Promise<PromptSet> {
  const prompts = await readPromptFile(path, { exact })
  const rows = await engine.call('inspectPrompts', { model, bos, prompts })
  const problems = rows.flatMap(({ row, problems }) => problems.map((problem) => `Row ${row}: ${problem}`))
  if (problems.length === 0) return prompts
  const unlisted = problems.length - listedProblems
  const lines = [`${path} was not imported.`, ...problems.slice(0, listedProblems)]
  throw new InputError([...lines, ...(unlisted > 0 ? [`…and ${unlisted} more.`] : [])].join('\n'))
}
