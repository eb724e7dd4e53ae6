import { InputError } from '@shared/failure'
import type { RequestOf } from '@shared/requests'
import type { AttentionMap, AttentionResult } from '@shared/results'
import { Batch } from '../model/forward/batch'
import type { Sites } from '../model/forward/block'
import { pass } from '../model/forward/pass'
import { embed } from '../model/forward/vocabulary'
import type { Context } from '../model/model'
import { readPairs } from './pairs'
import { inPercent } from './study'

/** One head's pattern on one row's clean and corrupt prompts. */
export async function attention(context: Context, request: RequestOf<'attention'>): Promise<AttentionResult> {
  const { model, runner } = context
  const { layer, head, prompts } = request
  const { layers, heads } = model.info
  if (layer >= layers || head >= heads) {
    throw new InputError(
      `There is no head ${layer}.${head}: this model has layers 0–${layers - 1} and heads 0–${heads - 1}.`,
    )
  }
  const rows = prompts.rows.filter(({ row }) => row === (request.row ?? row)).slice(0, 1)
  if (rows.length === 0)
    throw new InputError(`The prompt set "${prompts.name}" has no row ${request.row}. Choose another.`)
  const pair = readPairs(context, { ...prompts, rows }, request.bos).pairs[0]!

  const sequences = [pair.clean, pair.corrupt]
  const keep = ({ pattern }: Sites, at: number) => (at === layer ? [pattern.gather(-2, [head])] : [])
  const batch = Batch.whole(model.architecture, sequences)
  const { kept } = await pass(context, batch, embed(model, sequences), { lastLayer: layer, keep })
  const [weights] = await runner.read([kept[layer]![0]!])
  const [clean, corrupt] = sequences.map((ids, side) => ({
    tokens: ids.map((id) => model.tokenizer.token(id)),
    pattern: ids.map((_, query) => {
      const start = (side * ids.length + query) * ids.length
      return [...weights.subarray(start, start + ids.length)]
    }),
  })) as [AttentionMap, AttentionMap]

  const fromEnd = clean.pattern.at(-1)!
  const most = fromEnd.indexOf(Math.max(...fromEnd))
  const sentence =
    `On row ${pair.row}, head ${layer}.${head} gives ${inPercent(fromEnd[most]!)} of the last position's attention to ` +
    `position ${most}; attention shows where a head reads, not what it does with it.`
  return { layer, head, row: pair.row, positions: pair.positions, clean, corrupt, sentence, flags: [] }
}
