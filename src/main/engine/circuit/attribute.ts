// Direct logit attribution. With the final norm's scale frozen, Δ before any softcap is linear in the final stream:
//   Δ = Σ_parts  u · N_f(part)  +  u · β + (b_U[answer] − b_U[distractor]),     u = W_U[answer] − W_U[distractor]
import type { RequestOf } from '@shared/requests'
import type { AttributeResult } from '@shared/results'
import { ungroup } from '../model/forward/attention'
import { Batch } from '../model/forward/batch'
import type { Sites } from '../model/forward/block'
import { headOutputs, intoStream } from '../model/forward/heads-apart'
import { normaliseParts } from '../model/forward/layers'
import { pass } from '../model/forward/pass'
import { embed, finalNorm, rowsOf } from '../model/forward/vocabulary'
import type { Context } from '../model/model'
import { range } from '../tensor/shape'
import { concat, constant, type Tensor } from '../tensor/tensor'
import { meanOf, sum } from './figures'
import { margins } from './outcome'
import { batchPairs, tokensOf, type Pair } from './pairs'
import { openStudy, taskFindings } from './study'
import { Walk } from './walk'

interface Parts {
  /** After any softcap, and before it. */
  margin: number
  logitDiff: number
  embedding: number
  bias: number
  layers: { heads: number[]; mlp: number }[]
}

const best = (tokens: number[], logits: number[]) => tokens[logits.indexOf(Math.max(...logits))]!

async function attributeBatch(context: Context, pairs: Pair[]): Promise<Parts[]> {
  const { model, runner } = context
  const { heads, headSize, width } = model.architecture
  const sequences = tokensOf(pairs, 'clean')
  const batch = Batch.whole(model.architecture, sequences)
  const embedded = embed(model, sequences)
  const keep = ({ z, attention, mlp }: Sites) => [z, attention, mlp]
  const { output, kept } = await pass(context, batch, embedded, { keep })
  const final = batch.last.select(output)

  const found = await margins(context, final, pairs)
  const ids = (side: 'answers' | 'distractors') => pairs.map((pair, row) => best(pair[side], found[row]![side]))
  const { head, headBias, finalNorm: norm, blocks } = model.weights
  const direction = rowsOf(head, ids('answers')).sub(rowsOf(head, ids('distractors')))
  const offset = headBias?.gather(-1, ids('answers')).sub(headBias.gather(-1, ids('distractors'))) ?? 0
  const margin = (normed: Tensor) => normed.mul(direction).reduce('sum').reshape(-1).add(offset)
  const share = (parts: Tensor) => normaliseParts(model, parts, final, norm).mul(direction).reduce('sum')

  const zero = constant(new Float32Array(width), [1, width])
  const [logitDiff, embedding, bias] = await runner.read([
    margin(finalNorm(model, final)),
    share(batch.last.select(embedded)),
    margin(finalNorm(model, zero)),
  ])
  const parts = pairs.map((_, row): Parts => {
    const { logitDiff: margin } = found[row]!
    return { margin, logitDiff: logitDiff[row]!, embedding: embedding[row]!, bias: bias[row]!, layers: [] }
  })
  for (const [layer, sites] of kept.entries()) {
    const [z, attention, mlp] = sites.map((site) =>
      batch.last.select(site.reshape(site.extent(0), -1)).reshape(...site.shape.with(0, pairs.length)),
    ) as [Tensor, Tensor, Tensor]
    // A pattern's weights sum to 1, so the value bias reaches z whole, whatever the prompt.
    const valueBias = blocks[layer]!.value.bias?.reshape(-1, headSize)
    const own = headOutputs(model, layer, range(0, heads), valueBias ? z.sub(ungroup(valueBias, heads)) : z)
    const written = intoStream(model, layer, own, z)
    const rest = attention.sub(written.reduce('sum', -3))
    const [shares] = await runner.read([share(concat(-3, [written, mlp.reshape(1, -1, width), rest]))])
    parts.forEach((prompt, row) => {
      const at = (part: number) => shares[part * pairs.length + row]!
      prompt.layers.push({ heads: range(0, heads).map(at), mlp: at(heads) })
      prompt.bias += at(heads + 1)
    })
  }
  return parts
}

function describe(layers: AttributeResult['layers'], logitDiff: number): string {
  const parts = layers
    .flatMap(({ heads, mlp }, layer) => [
      ...heads.map(({ value }, head) => ({ name: `head ${layer}.${head}`, value })),
      { name: `MLP ${layer}`, value: mlp.value },
    ])
    .sort((a, b) => b.value - a.value)
  const [most, least] = [parts[0]!, parts.at(-1)!]
  return (
    `Of a logit difference of ${logitDiff.toFixed(2)}, ${most.name} writes the most (${most.value.toFixed(2)}) and ` +
    `${least.name} the least (${least.value.toFixed(2)}); this counts direct paths only, so a part that acts through ` +
    'later layers gets no credit.'
  )
}

export async function attribute(context: Context, request: RequestOf<'attribute'>): Promise<AttributeResult> {
  const study = openStudy(context, request)
  const { pairs, resampler } = study
  const walk = new Walk<Parts>(context, 'Attributing', pairs.length)
  const prompts = await walk.through(batchPairs(context, pairs), (batch) => attributeBatch(context, batch))

  const mean = (part: (prompt: Parts) => number) => resampler.mean(prompts.map(part))
  const layers = prompts[0]!.layers.map(({ heads }, layer) => ({
    heads: heads.map((_, head) => mean((prompt) => prompt.layers[layer]!.heads[head]!)),
    attention: mean((prompt) => sum(prompt.layers[layer]!.heads)),
    mlp: mean((prompt) => prompt.layers[layer]!.mlp),
  }))
  const logitDiff = meanOf(prompts.map((prompt) => prompt.logitDiff))
  const cleanMargins = prompts.map(({ margin }) => margin)
  return {
    logitDiff,
    embedding: mean(({ embedding }) => embedding),
    layers,
    bias: mean(({ bias }) => bias),
    ...taskFindings(study, cleanMargins, describe(layers, logitDiff)),
  }
}
