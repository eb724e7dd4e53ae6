// A cell is what one state says under the model's readout. With c = score − the highest score, and Z = Σ exp c:
//   entropy = log Z − Σ q c        KL(p ‖ q) = (log Z − Σ p c) − the same for p's own row
import type { LensCell } from '@shared/results'
import { softcap } from '../model/forward/block'
import { finalNorm, requireFinite, scoreAll, scoringSpans } from '../model/forward/vocabulary'
import type { Context } from '../model/model'
import { range, spans } from '../tensor/shape'
import { concat, type Tensor } from '../tensor/tensor'
import { rankOf, tokenTable } from './readout'

export interface Wanted {
  top: number
  /** For each group of states, the spellings of each probe. Every group has equally many probes. */
  probes: (readonly (readonly number[])[])[]
}

/** @param states `[groups, members, width]`, with each group's reference last */
async function readChunk({ model, runner }: Context, states: Tensor, { top, probes }: Wanted): Promise<LensCell[][]> {
  const [groups, members] = [states.extent(0), states.extent(1)]
  const raw = scoreAll(model, finalNorm(model, states.reshape(groups * members, -1)))
  const best = probes[0]!.map((_, probe) => {
    const ids = tokenTable(probes.flatMap((own) => range(0, members).map(() => own[probe]!)))
    return ids.pick(raw.pick(ids).topIndices(1))
  })
  const leaders = raw.topIndices(top)
  const chosen = concat(-1, [leaders, ...best])

  const shown = softcap(raw, model.architecture.finalSoftcap)
  const centred = shown.sub(shown.pick(leaders.slice(-1, 0, 1)))
  const weights = centred.apply('exp')
  const dot = (left: Tensor, right: Tensor) => left.matmul(right, { transposeRight: true })
  const references = range(1, groups + 1).map((group) => group * members - 1)
  const [sums, ids, scores, totals, own, crossed, ...ranks] = await runner.read([
    raw.reduce('sum'),
    chosen,
    shown.pick(chosen),
    weights.reduce('sum'),
    dot(centred.reshape(groups * members, 1, -1), weights.reshape(groups * members, 1, -1)),
    dot(weights.gather(-2, references).reshape(groups, 1, -1), centred.reshape(groups, members, -1)),
    ...best.map((id) => rankOf(raw, raw.pick(id))),
  ])
  requireFinite(sums)

  const columns = chosen.extent(-1)
  return references.map((reference) => {
    const crossEntropy = (row: number) => Math.log(totals[row]!) - crossed[row]! / totals[reference]!
    return range(reference + 1 - members, reference + 1).map((row) => {
      const entry = (column: number) => {
        const score = scores[row * columns + column]!
        const { id, text } = model.tokenizer.token(ids[row * columns + column]!)
        return { id, text, score, prob: Math.exp(score - scores[row * columns]!) / totals[row]! }
      }
      return {
        top: range(0, top).map(entry),
        tracked: ranks.map((rank, probe) => ({ ...entry(top + probe), rank: rank[row]! })),
        entropy: Math.log(totals[row]!) - own[row]! / totals[row]!,
        kl: Math.max(0, crossEntropy(row) - crossEntropy(reference)),
      }
    })
  })
}

/**
 * `[group][member]`. Each cell's KL is from the last member of its group.
 * @param states `[groups, members, width]`, before the final norm
 */
export async function readCells(context: Context, states: Tensor, wanted: Wanted): Promise<LensCell[][]> {
  const [groups, members] = [states.extent(0), states.extent(1)]
  const top = Math.min(wanted.top, context.model.info.vocabulary)
  const rowsAtOnce = scoringSpans(context, groups * members)[0]![1]
  const cells: LensCell[][] = range(0, groups).map(() => [])
  for (const [first, last] of spans(groups, rowsAtOnce / members)) {
    const own = states.slice(-3, first, last)
    for (const [start, end] of spans(members, rowsAtOnce)) {
      const withReference = end < members ? [...range(start, end), members - 1] : range(start, end)
      const probes = wanted.probes.slice(first, last)
      const found = await readChunk(context, own.gather(-2, withReference), { top, probes })
      found.forEach((group, index) => cells[first + index]!.push(...group.slice(0, end - start)))
    }
  }
  return cells
}
