// What a run says at its last position, measured against a prompt's answers and distractors.
import { softcap } from '../model/forward/block'
import { finalNorm, requireFinite, scoreAll, scoreSome, scoringSpans } from '../model/forward/vocabulary'
import type { Context, Model } from '../model/model'
import { concat, constant, type Tensor } from '../tensor/tensor'
import type { Pair } from './pairs'

export interface Margin {
  /** The logits of the answers, and of the distractors. */
  answers: number[]
  distractors: number[]
  logitDiff: number
  /** The same before any softcap, and without the part of the logits that no input changes. */
  biasFreeDiff: number
}

export interface Outcome extends Margin {
  meanLogit: number
  probDiff: number
  /** KL(clean run ‖ this run), in nats. */
  kl: number
  /** Its top token, and whether that is the clean run's. */
  top: number
  agrees: boolean
}

/** The clean run's next-token distribution for each prompt of a batch. */
export interface Reference {
  logProbs: Tensor
  top: Float32Array
}

/** Every answer and distractor among these prompts, each once. */
export const scoredTokens = (pairs: readonly Pair[]): number[] => [
  ...new Set(pairs.flatMap(({ answers, distractors }) => [...answers, ...distractors])),
]

/** Needs only a few rows of the head. `pairs` has one entry for each row of `final`. */
export async function margins({ model, runner }: Context, final: Tensor, pairs: readonly Pair[]): Promise<Margin[]> {
  const ids = scoredTokens(pairs)
  const column = new Map(ids.map((id, index) => [id, index]))
  // The final norm takes a zero stream to its bias, so one more row gives the input-independent logits.
  const zero = constant(new Float32Array(final.extent(-1)), [1, final.extent(-1)])
  const raw = scoreSome(model, finalNorm(model, concat(-2, [final, zero])), ids)
  const biasFree = raw.sub(raw.slice(-2, pairs.length, pairs.length + 1))
  const [logits, unbiased] = await runner.read([softcap(raw, model.architecture.finalSoftcap), biasFree])
  requireFinite(unbiased)

  return pairs.map(({ answers, distractors }, row) => {
    const at = (scores: Float32Array, tokens: number[]) =>
      tokens.map((id) => scores[row * ids.length + column.get(id)!]!)
    const difference = (scores: Float32Array) => Math.max(...at(scores, answers)) - Math.max(...at(scores, distractors))
    return {
      answers: at(logits, answers),
      distractors: at(logits, distractors),
      logitDiff: difference(logits),
      biasFreeDiff: difference(unbiased),
    }
  })
}

function distribution(model: Model, final: Tensor) {
  const raw = scoreAll(model, finalNorm(model, final))
  const logits = softcap(raw, model.architecture.finalSoftcap)
  const top = raw.topIndices(1)
  const highest = logits.pick(top)
  const logTotal = logits.sub(highest).apply('exp').reduce('sum').apply('log').add(highest)
  return { top, logTotal, logProbs: logits.sub(logTotal), mean: logits.reduce('mean') }
}

export async function reference({ model, runner }: Context, cleanFinal: Tensor): Promise<Reference> {
  const clean = distribution(model, cleanFinal)
  const [logProbs, top] = await runner.compute([clean.logProbs, clean.top])
  return { logProbs, top: (await runner.read([top]))[0] }
}

/** Needs the whole head. `prompts` gives each row's place among `pairs`, which `clean` was made for. */
export async function outcomes(
  context: Context,
  final: Tensor,
  prompts: readonly number[],
  pairs: readonly Pair[],
  clean: Reference,
): Promise<Outcome[]> {
  const found = await margins(
    context,
    final,
    prompts.map((prompt) => pairs[prompt]!),
  )
  const results: Outcome[] = []
  for (const [start, end] of scoringSpans(context, prompts.length)) {
    const own = prompts.slice(start, end)
    const { top, logTotal, logProbs, mean } = distribution(context.model, final.slice(-2, start, end))
    const expected = clean.logProbs.gather(-2, own)
    const divergence = expected.apply('exp').mul(expected.sub(logProbs)).reduce('sum')
    const [tops, logTotals, means, kls] = await context.runner.read([top, logTotal, mean, divergence])
    requireFinite(means)
    own.forEach((prompt, row) => {
      const margin = found[start + row]!
      const probability = (logits: number[]) =>
        logits.reduce((sum, logit) => sum + Math.exp(logit - logTotals[row]!), 0)
      const probDiff = probability(margin.answers) - probability(margin.distractors)
      results.push({
        ...margin,
        probDiff,
        meanLogit: means[row]!,
        kl: kls[row]!,
        top: tops[row]!,
        agrees: tops[row] === clean.top[prompt],
      })
    })
  }
  return results
}
