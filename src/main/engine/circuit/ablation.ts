import type { Ablation } from '@shared/circuits'
import { trace, type Trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { constant, scalar, type Tensor } from '../tensor/tensor'
import { batchPairs, type Pair } from './pairs'

export const ablatedSites = ['z', 'mlp'] as const
type AblatedSite = (typeof ablatedSites)[number]

/** What takes the place of a site, for every token of a batch of pairs. */
export type Replacement = (site: AblatedSite, layer: number) => Tensor
export type Replacer = (batch: readonly Pair[], corrupt: Trace<AblatedSite>) => Replacement

/** The rows over which a mean is taken: those of one template and length. */
export function meanGroups(pairs: readonly Pair[]): Pair[][] {
  return [...Map.groupBy(pairs, ({ clean, template }) => `${clean.length} ${template}`).values()]
}

/** Sets of whole groups, each small enough that its means can be held at once. */
export function cohortsOf(context: Context, pairs: readonly Pair[], ablation: Ablation): Pair[][][] {
  if (ablation !== 'mean') return [[[...pairs]]]
  const groupOf = new Map(meanGroups(pairs).map((group) => [group[0]!, group]))
  return batchPairs(context, [...groupOf.keys()]).map((firsts) => firsts.map((first) => groupOf.get(first)!))
}

async function meanReplacer(context: Context, groups: readonly Pair[][]): Promise<Replacer> {
  const { runner } = context
  // The means have one row for each position of each group.
  const placeOf = new Map<Pair, { start: number; share: number }>()
  let meanRows = 0
  for (const group of groups) {
    for (const pair of group) placeOf.set(pair, { start: meanRows, share: 1 / group.length })
    meanRows += group[0]!.clean.length
  }
  const tokensOf = (batch: readonly Pair[]) =>
    batch.flatMap((pair) => {
      const { start, share } = placeOf.get(pair)!
      return pair.clean.map((_, position) => ({ row: start + position, share }))
    })

  const means: Record<AblatedSite, Tensor>[] = []
  for (const batch of batchPairs(context, groups.flat())) {
    const tokens = tokensOf(batch)
    const shares = new Float32Array(meanRows * tokens.length)
    tokens.forEach(({ row, share }, token) => (shares[row * tokens.length + token] = share))
    await runner.scoped(async () => {
      const averaging = await runner.hold(constant(shares, [meanRows, tokens.length]))
      const { layers } = await trace(
        context,
        batch.map(({ corrupt }) => corrupt),
        ablatedSites,
      )
      for (const [layer, sites] of layers.entries()) {
        const before = means[layer]
        const total = (site: AblatedSite) => {
          const part = averaging
            .linear(sites[site].reshape(tokens.length, -1))
            .reshape(...sites[site].shape.with(0, meanRows))
          return before?.[site].add(part) ?? part
        }
        const [z, mlp] = await runner.compute([total('z'), total('mlp')])
        runner.release(Object.values(before ?? {}))
        means[layer] = { z, mlp }
      }
      return means
    })
  }
  return (batch) => {
    const rows = tokensOf(batch).map(({ row }) => row)
    return (site, layer) => means[layer]![site].gather(-means[layer]![site].shape.length, rows)
  }
}

export async function replacerFor(context: Context, ablation: Ablation, groups: readonly Pair[][]): Promise<Replacer> {
  if (ablation === 'mean') return meanReplacer(context, groups)
  return (_, corrupt) => (site, layer) => {
    const value = corrupt.layers[layer]![site]
    return ablation === 'resample' ? value : scalar(0).expand(value.shape)
  }
}
