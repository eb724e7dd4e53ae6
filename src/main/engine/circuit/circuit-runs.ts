// The runs behind a leaderboard. An ablated head ignores its context, and an MLP has none, so a circuit's run equals
// the empty circuit's at every position where it keeps nothing. Only its own positions are computed.
import { trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { range } from '../tensor/shape'
import type { Tensor } from '../tensor/tensor'
import { ablatedSites, type Replacer } from './ablation'
import type { Entrant } from './entrants'
import { margins, outcomes, reference, type Outcome } from './outcome'
import type { Pair } from './pairs'
import { baseSites, runVariants, type Part, type Variant } from './patcher'

/** All that one prompt adds to a leaderboard. The lists follow the entrants. */
export interface PromptOutcomes {
  full: Outcome
  corruptLogitDiff: number
  ablated: Outcome[]
  patchedLogitDiff: number[]
}

/** Where a circuit's nodes lie in one prompt. */
function place({ nodes }: Entrant, pair: Pair) {
  const byLayer = Map.groupBy(nodes, ({ layer }) => layer)
  const at = (label: string | null) => (label === null ? [...pair.clean.keys()] : [pair.positions[label]!])
  return {
    firstLayer: Math.min(...byLayer.keys()),
    positions: [...new Set(nodes.flatMap(({ label }) => at(label)))].sort((a, b) => a - b),
    has: (layer: number, position: number, part: Part) =>
      byLayer
        .get(layer)
        ?.some((node) => node.part === part && (node.label === null || pair.positions[node.label] === position)),
  }
}

type EntrantVariant = Variant & { entrant: number }

/** Members are live, and the rest is the empty circuit's. */
function ablatedVariant(circuit: Entrant, entrant: number, pair: Pair, prompt: number): EntrantVariant[] {
  const { firstLayer, positions, has } = place(circuit, pair)
  if (positions.length === 0) return []
  const source: Variant['source'] = (layer, position, part) =>
    part === 'residual' || (part === 'mlp' && circuit.keepMlps) || has(layer, position, part) ? 'live' : 'base'
  return [{ entrant, prompt, firstLayer, positions: [...new Set([...positions, pair.clean.length - 1])], source }]
}

/** Members are the clean run's, and the rest of the corrupt run follows from them. */
function patchedVariant(circuit: Entrant, entrant: number, pair: Pair, prompt: number): EntrantVariant[] {
  const { firstLayer, positions, has } = place(circuit, pair)
  const first = positions.find((position) => position >= pair.firstDifference)
  if (first === undefined) return []
  const source: Variant['source'] = (layer, position, part) => (has(layer, position, part) ? 'donor' : 'live')
  return [{ entrant, prompt, firstLayer, positions: range(first, pair.clean.length), source }]
}

export async function runCircuits(
  context: Context,
  entrants: readonly Entrant[],
  pairs: readonly Pair[],
  replacer: Replacer,
  advance: (fraction: number) => void,
): Promise<PromptOutcomes[]> {
  const everyPrompt = [...pairs.keys()]
  const cleanTokens = pairs.map(({ clean }) => clean)
  const clean = await trace(context, cleanTokens, ablatedSites)
  const corrupt = await trace(
    context,
    pairs.map((pair) => pair.corrupt),
    baseSites,
  )
  const expected = await reference(context, clean.final)
  const score = (final: Tensor, prompts: number[]) => outcomes(context, final, prompts, pairs, expected)
  const margin = (final: Tensor, prompts: number[]) =>
    margins(
      context,
      final,
      prompts.map((prompt) => pairs[prompt]!),
    )
  const variantsOf = (make: typeof ablatedVariant, keep: (entrant: Entrant) => boolean) =>
    entrants.flatMap((circuit, entrant) =>
      keep(circuit) ? pairs.flatMap((pair, prompt) => make(circuit, entrant, pair, prompt)) : [],
    )

  const corruptMargins = await margin(corrupt.final, everyPrompt)
  const results = (await score(clean.final, everyPrompt)).map((full, prompt): PromptOutcomes => {
    const corruptLogitDiff = corruptMargins[prompt]!.logitDiff
    return { full, corruptLogitDiff, ablated: [], patchedLogitDiff: entrants.map(() => corruptLogitDiff) }
  })

  const patching = variantsOf(patchedVariant, () => true)
  const patched = await runVariants(context, { base: corrupt, donor: clean }, patching, margin, (part) =>
    advance(part / 2),
  )
  patching.forEach(
    ({ prompt, entrant }, index) => (results[prompt]!.patchedLogitDiff[entrant] = patched[index]!.logitDiff),
  )

  const replacement = replacer(pairs, corrupt)
  const kinds = [...new Set(entrants.map(({ keepMlps }) => keepMlps))]
  for (const [done, keepMlps] of kinds.entries()) {
    await context.runner.scoped(async () => {
      const base = await trace(context, cleanTokens, baseSites, (site, value, layer) =>
        site === 'z' || (site === 'mlp' && !keepMlps) ? replacement(site, layer) : value,
      )
      for (const [prompt, empty] of (await score(base.final, everyPrompt)).entries()) {
        for (const [entrant, circuit] of entrants.entries())
          if (circuit.keepMlps === keepMlps) results[prompt]!.ablated[entrant] = empty
      }
      const ablating = variantsOf(ablatedVariant, (circuit) => circuit.keepMlps === keepMlps)
      const ablated = await runVariants(context, { base }, ablating, score, (part) =>
        advance((1 + (done + part) / kinds.length) / 2),
      )
      ablating.forEach(({ prompt, entrant }, index) => (results[prompt]!.ablated[entrant] = ablated[index]!))
    })
  }
  return results
}
