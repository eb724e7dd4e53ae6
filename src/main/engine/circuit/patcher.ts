// The one patcher. A variant is a cached base run with some values taken from a donor run, or computed afresh.
// Only the layers and positions where it can differ from the base are computed.
import { Batch, type Row } from '../model/forward/batch'
import type { EditableSite } from '../model/forward/block'
import { pack } from '../model/forward/packing'
import { pass } from '../model/forward/pass'
import type { Trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { constant, type Tensor } from '../tensor/tensor'

export const baseSites = ['residual', 'key', 'value', 'z', 'mlp'] as const
export type BaseRun = Trace<(typeof baseSites)[number]>

const sources = ['live', 'base', 'donor'] as const
export type Source = (typeof sources)[number]
/** A head's z, by its number, or another site. */
export type Part = number | Exclude<EditableSite, 'z'>

export interface Variant {
  /** Which sequence of the two runs. */
  prompt: number
  /** Before this layer, and outside these positions, it equals the base. The last position is always among them. */
  firstLayer: number
  positions: readonly number[]
  source(layer: number, position: number, part: Part): Source
}

export interface Runs {
  base: BaseRun
  /** Needs only the sites that variants take from it. */
  donor?: { layers: Partial<Record<EditableSite, Tensor>>[] }
}

/** Below this many rows a product is so slow that it pays to take along variants that could start later. */
const efficientRows = 192

function blend({ base, donor }: Runs, variants: readonly Variant[]) {
  return (site: EditableSite, live: Tensor, layer: number, rows: readonly Row[]): Tensor => {
    if (site !== 'residual' && site !== 'z' && site !== 'mlp') return live
    const parts = site === 'z' ? live.extent(-2) : 1
    const chosen = rows.flatMap(({ strand, position }) => {
      const variant = variants[strand]!
      const early = site === 'residual' ? 'live' : 'base'
      return Array.from({ length: parts }, (_, head) =>
        layer < variant.firstLayer ? early : variant.source(layer, position, site === 'z' ? head : site),
      )
    })
    const cachedRows = rows.map(({ strand, position }) => base.starts[variants[strand]!.prompt]! + position)
    const cached = (run: Runs['donor']) => run!.layers[layer]![site]!.gather(-live.shape.length, cachedRows)
    const values = { live: () => live, base: () => cached(base), donor: () => cached(donor) }

    const used = sources.filter((source) => chosen.includes(source))
    if (used.length === 1) return values[used[0]!]()
    const mask = (source: Source) =>
      constant(
        chosen.map((choice) => Number(choice === source)),
        live.shape.with(-1, 1),
      )
    return used.map((source) => values[source]().mul(mask(source))).reduce((sum, term) => sum.add(term))
  }
}

/**
 * Run the variants in batches, and give each one's score, in their order.
 * @param score takes the final stream at the last position, with the prompt of each row
 */
export async function runVariants<Score>(
  context: Context,
  runs: Runs,
  variants: readonly Variant[],
  score: (final: Tensor, prompts: number[]) => Promise<Score[]>,
  advance: (fraction: number) => void,
): Promise<Score[]> {
  const { base } = runs
  const extentOf = ({ positions }: Variant) => ({ rows: positions.length, length: positions.at(-1)! + 1 })
  const costOf = (some: readonly Variant[]) =>
    some.reduce((sum, { positions, firstLayer }) => sum + positions.length * (base.layers.length - firstLayer), 0)
  const sorted = variants.toSorted((a, b) => a.firstLayer - b.firstLayer || a.positions.length - b.positions.length)
  const startsLater = (batch: readonly Variant[], rows: number, next: Variant) =>
    rows >= efficientRows && next.firstLayer > batch[0]!.firstLayer

  const scores = new Map<Variant, Score>()
  const cost = costOf(variants)
  let spent = 0
  for (const members of pack(context, sorted, extentOf, startsLater)) {
    const { firstLayer } = members[0]!
    const strands = members.map(({ prompt, positions }) => ({ positions, cachedAt: base.starts[prompt]! }))
    const rows = strands.flatMap(({ positions, cachedAt }) => positions.map((position) => cachedAt + position))
    const batch = new Batch(context.model.architecture, strands)
    const results = await context.runner.scoped(async () => {
      const input = base.layers[firstLayer]!.residual.gather(-2, rows)
      const options = {
        firstLayer,
        lastOnly: true,
        cache: (layer: number) => base.layers[layer],
        edit: blend(runs, members),
      }
      const { output } = await pass(context, batch, input, options)
      return score(
        output,
        members.map(({ prompt }) => prompt),
      )
    })
    members.forEach((variant, index) => scores.set(variant, results[index]!))
    advance((spent += costOf(members)) / cost)
  }
  return variants.map((variant) => scores.get(variant)!)
}
