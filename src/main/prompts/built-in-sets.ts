// Prompt sets for lenses. Each probe is a step that the prompt needs and never says.
import arithmetic from '@resources/prompts/arithmetic.jsonl?raw'
import translation from '@resources/prompts/translation.jsonl?raw'
import facts from '@resources/prompts/two-step-facts.jsonl?raw'
import { InputError } from '@shared/failure'
import type { PromptSet } from '@shared/prompts'
import { parseJsonRecords } from './json-records'
import { sortRows } from './prompt-file'
import { quote } from './row-faults'

const sets = [
  { name: 'two-step-facts', text: facts, description: 'The probe is the entity that links two facts.' },
  { name: 'translation', text: translation, description: 'The probe is the English word between two other languages.' },
  { name: 'arithmetic', text: arithmetic, description: "The probe is the first step's result." },
]

export const builtInPromptSets = sets.map(({ name, description }) => ({
  name,
  description: `${description} Model-written.`,
}))

export function readBuiltInPrompts(name: string): PromptSet {
  const set = sets.find((each) => each.name === name)
  if (!set) {
    const names = sets.map((each) => each.name).join(', ')
    throw new InputError(`There is no built-in prompt set ${quote(name)}. Choose one of: ${names}.`)
  }
  const path = `resources/prompts/${name}.jsonl`
  return sortRows(path, parseJsonRecords(path, set.text), { exact: false }).set
}
