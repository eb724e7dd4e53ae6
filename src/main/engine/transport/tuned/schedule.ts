// Which positions each step of training sees. It follows from the seed alone, so a resumed fit takes the same steps.
import { InputError } from '@shared/failure'
import type { RequestOf } from '@shared/requests'
import { RandomStream } from '../../../random/stream'
import { range, spans } from '../../tensor/shape'

/** A round's states are in memory together, and its steps mix them. */
const sequencesInRound = 10
const mostRowsInStep = 256
/** A small corpus gets smaller steps, not fewer: momentum needs some to build up. */
const fewestSteps = 32
const mostHeldOut = 32

export interface Round {
  sequences: number[][]
  /** For each step, rows of the round's states. */
  steps: number[][]
}

export const positionsIn = (sequences: readonly number[][], skipFirst: number) =>
  sequences.reduce((sum, ids) => sum + ids.length - 1 - skipFirst, 0)

/** The last tenth of the sequences is held out. */
export function schedule(usable: number[][], { skipFirst, epochs, seed }: RequestOf<'fit'>) {
  if (usable.length < 2)
    throw new InputError('A tuned lens needs two usable sequences, one of them to hold out. Give it more.')
  const training = usable.slice(0, -Math.min(mostHeldOut, Math.ceil(usable.length / 10)))
  const rowsInStep = Math.min(mostRowsInStep, (epochs * positionsIn(training, skipFirst)) / fewestSteps)
  const rounds = range(0, epochs).flatMap((epoch) => {
    const stream = new RandomStream(seed, 'tuned', epoch)
    const shuffled = stream.sample(training)
    return spans(shuffled.length, sequencesInRound).map((span): Round => {
      const sequences = shuffled.slice(...span)
      const rows = stream.sample(range(0, positionsIn(sequences, skipFirst)))
      return { sequences, steps: spans(rows.length, rowsInStep).map((own) => rows.slice(...own)) }
    })
  })
  return { rounds, heldOut: usable.slice(training.length) }
}
