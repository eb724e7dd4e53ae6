import type { Flag } from '@shared/results'
import type { Outcome } from './outcomes'
import type { Subject } from './subjects'

export function copyFlags(subjects: readonly Subject[]): Flag[] {
  const count = subjects.filter(({ clean, token }) => clean.includes(token)).length
  const where = subjects.length > 1 ? `In ${count} of ${subjects.length} prompts the` : 'The'
  return count > 0
    ? [
        {
          code: 'probe-in-prompt',
          message: `${where} token occurs in the prompt itself, so the model can also copy it from there.`,
        },
      ]
    : []
}

/** A swap is symmetric: it moves the state away from whichever token it lay further along. */
export function reversalFlags(name: string, outcomes: readonly Outcome[], strength: number): Flag[] {
  const count = outcomes.filter(({ push }) => push * strength > 0).length
  const where = outcomes.length > 1 ? ` in ${count} of ${outcomes.length} prompts` : ''
  const message = `In the ${name} lane the state already lay further along the second token${where}, so there the swap moves it toward the first.`
  return count > 0 ? [{ code: 'swap-reversed', message }] : []
}
