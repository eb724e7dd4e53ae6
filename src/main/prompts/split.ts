import { InputError } from '@shared/failure'
import type { PromptRow, PromptSet, Split } from '@shared/prompts'
import { RandomStream } from '../random/stream'
import { quote } from './row-faults'

/** Rows with one prompt, or with one pair of prompts either way round, would leak from one half into the other. */
function inseparable(rows: PromptRow[]): PromptRow[][] {
  const byPrompt = Map.groupBy(rows, ({ clean }) => clean.trimEnd())
  const mirrors = ({ clean, corrupt }: PromptRow) =>
    byPrompt.get(corrupt?.trimEnd() ?? '')?.some((other) => other.corrupt?.trimEnd() === clean.trimEnd())
  const take = (prompt: string): PromptRow[] => {
    const own = byPrompt.get(prompt) ?? []
    const linked = own.filter(mirrors).map(({ corrupt }) => corrupt!.trimEnd())
    byPrompt.delete(prompt)
    return [...own, ...linked.flatMap(take)]
  }
  return [...byPrompt.keys()].map(take).filter((group) => group.length > 0)
}

/** Two halves that share no prompt, each with half of every template. Rows keep their numbers and their order. */
export function splitPrompts(set: PromptSet, seed: number): Record<Split, PromptSet> {
  const groups = new RandomStream(seed, 'split').sample(inseparable(set.rows))
  if (groups.length < 2) {
    throw new InputError(
      `The prompt set ${quote(set.name)} has too few different prompts to find on some and score on others. Add more.`,
    )
  }
  const halves = { find: new Set<PromptRow>(), score: new Set<PromptRow>() }
  for (const template of Map.groupBy(groups, (group) => group[0]!.template).values()) {
    for (const group of template) {
      const smaller = halves.find.size <= halves.score.size ? halves.find : halves.score
      for (const row of group) smaller.add(row)
    }
  }
  const half = (split: Split) => ({
    ...set,
    name: `${set.name} (${split})`,
    rows: set.rows.filter((row) => halves[split].has(row)),
  })
  return { find: half('find'), score: half('score') }
}
