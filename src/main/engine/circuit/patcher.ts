// The one patcher. A variant is a cached base run with some values taken from a donor run, or computed afresh.
// Only the layers and positions where it can differ from the base are computed.
import { ungroup } from '../model/forward/attention'
import { Batch } from '../model/forward/batch'
import type { Edit, EditableSite } from '../model/forward/block'
import { pack } from '../model/forward/packing'
import { pass, type PassOptions } from '../model/forward/pass'
import type { Trace } from '../model/forward/trace'
import type { Context } from '../model/model'
import { constant, type Tensor } from '../tensor/tensor'
import type { Scorer } from './scorer'

export const baseSites = ['residual', 'key', 'value', 'z', 'mlp'] as const
export type BaseRun = Trace<(typeof baseSites)[number]>

export type Source = 'live' | 'base' | 'donor'
type Cached = { layers: Partial<Record<EditableSite, Tensor>>[] }

export interface Variant {
  /** Which sequence of the two runs. */
  prompt: number
  /** Before this layer, and outside these positions, it equals the base. The last position is always among them. */
  firstLayer: number
  positions: readonly number[]
  /** `head` is 0 for a site that has none. */
  source(site: EditableSite, layer: number, position: number, head: number): Source
}

export interface Runs {
  base: BaseRun
  /** Needs only the sites that variants take from it. */
  donor?: Cached
}

/** Below this many rows a product is so slow that it pays to take along variants that could start later. */
const efficientRows = 192

const isWritten = (site: EditableSite) => site === 'z' || site === 'mlp'

/** Each row and head from its own value. One that is never chosen is never computed. */
export function choose<Choice>(chosen: readonly Choice[], live: Tensor, valueOf: (choice: Choice) => Tensor): Tensor {
  const used = [...new Set(chosen)].sort()
  if (used.length === 1) return valueOf(used[0]!)
  const mask = (choice: Choice) =>
    constant(
      chosen.map((each) => Number(each === choice)),
      live.shape.with(-1, 1),
    )
  return used.map((choice) => valueOf(choice).mul(mask(choice))).reduce((sum, term) => sum.add(term))
}

/** The edit that makes each strand of a batch the variant of the same number. */
export function blend({ base, donor }: Runs, variants: readonly Variant[]): Edit {
  return (site, live, layer, rows) => {
    if (!isWritten(site) && !donor?.layers[layer]![site]) return live
    const heads = live.shape.length === 3 ? live.extent(-2) : 1
    const early = isWritten(site) ? 'base' : 'live'
    const chosen: Source[] = []
    for (const { strand, position } of rows) {
      const variant = variants[strand]!
      for (let head = 0; head < heads; head++) {
        chosen.push(layer < variant.firstLayer ? early : variant.source(site, layer, position, head))
      }
    }
    const cachedRows = rows.map(({ strand, position }) => base.starts[variants[strand]!.prompt]! + position)
    return choose(chosen, live, (source) => {
      if (source === 'live') return live
      const run: Cached = source === 'base' ? base : donor!
      const cached = run.layers[layer]![site]!.gather(-live.shape.length, cachedRows)
      // A cached pattern is as wide as its longest prompt, and cached keys and values are still grouped.
      return heads > 1 || site === 'pattern' ? ungroup(cached.slice(-1, 0, live.extent(-1)), heads) : cached
    })
  }
}

/** Runs a batch of variants from a layer on, on the base's stream. */
export type Resume = (firstLayer: number, options: PassOptions) => ReturnType<typeof pass>
/** Gives the final stream of a batch of variants, which need not be run before `firstLayer`. */
export type Route = (resume: Resume, firstLayer: number, edit: Edit) => Promise<Tensor>

const straight: Route = async (resume, firstLayer, edit) => (await resume(firstLayer, { edit })).output

/**
 * Run the variants in batches, and give each one's score, in their order.
 * @param advance gets the share of the work that is done, with the variants that were just scored
 */
export async function runVariants<Own extends Variant, Score>(
  context: Context,
  runs: Runs,
  variants: readonly Own[],
  score: Scorer<Score>,
  advance: (fraction: number, scored: [Own, Score][]) => void,
  route = straight,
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
    const strands = members.map(({ prompt, positions }) => ({ positions, cachedAt: base.starts[prompt]! }))
    const rows = strands.flatMap(({ positions, cachedAt }) => positions.map((position) => cachedAt + position))
    const batch = new Batch(context.model.architecture, strands)
    const cache = (layer: number) => base.layers[layer]
    const resume: Resume = (firstLayer, options) => {
      const input = base.layers[firstLayer]!.residual.gather(-2, rows)
      return pass(context, batch, input, { firstLayer, lastOnly: true, cache, ...options })
    }
    const prompts = members.map(({ prompt }) => prompt)
    const results = await context.runner.scoped(async () =>
      score(await route(resume, members[0]!.firstLayer, blend(runs, members)), prompts),
    )
    const scored = members.map((variant, index): [Own, Score] => [variant, results[index]!])
    for (const entry of scored) scores.set(...entry)
    advance((spent += costOf(members)) / cost, scored)
  }
  return variants.map((variant) => scores.get(variant)!)
}
