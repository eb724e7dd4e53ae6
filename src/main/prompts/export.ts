import type { PromptRow, PromptSet } from '@shared/prompts'

const jsonOf = (row: PromptRow) => JSON.stringify({ ...row, row: undefined })

/** JSON Lines that read back as the same rows. Blank lines keep each row's number, as long as the numbers rise. */
export function promptFileText({ rows }: PromptSet): string {
  const lines: string[] = []
  for (const row of rows) lines[Math.max(lines.length, row.row - 1)] = jsonOf(row)
  return `${lines.join('\n')}\n`
}
