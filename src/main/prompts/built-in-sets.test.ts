import { expect, it } from 'vitest'
import { builtInPromptSets, readBuiltInPrompts } from './built-in-sets'

it.each(builtInPromptSets)('$name has matched controls, and never says its probes', ({ name }) => {
  const { rows, notes } = readBuiltInPrompts(name)
  const byPrompt = new Map(rows.map((row) => [row.clean, row]))
  expect(notes).toBeUndefined()
  expect(byPrompt.size).toBeGreaterThanOrEqual(60)
  expect(new Set(rows.map(({ template }) => template)).size).toBeGreaterThanOrEqual(10)
  expect(rows.map(({ control }) => control).sort()).toEqual([...byPrompt.keys()].sort())
  for (const { clean, control, probes, template } of rows) {
    const other = byPrompt.get(control)
    expect(other.template).toBe(template)
    expect(probes).not.toHaveLength(0)
    for (const probe of probes) {
      expect(`${clean} ${control}`.toLowerCase()).not.toContain(probe.toLowerCase())
      expect(other.probes).not.toContain(probe)
    }
  }
})

it('has the right results for its written-out sums', () => {
  const sums = readBuiltInPrompts('arithmetic').rows.filter(({ clean }) => clean.endsWith('='))
  expect(sums).toHaveLength(36)
  for (const { clean, probes, answers } of sums) {
    const firstStep = /\((.*)\)/.exec(clean)?.[1] ?? /^\d+ . \d+/.exec(clean)[0]
    expect([eval(firstStep), eval(clean.slice(0, -1))]).toEqual([Number(probes[0]), Number(answers[0])])
  }
})
