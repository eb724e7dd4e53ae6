// What the model computed at a position depends only on the tokens up to it. So a prompt is kept as a list of
// positions, on the host, and one that starts the same way goes on from where they part.
import { LRUCache } from 'lru-cache'
import type { LensCell } from '@shared/results'
import { Batch } from '../../model/forward/batch'
import type { Sites } from '../../model/forward/block'
import { pass } from '../../model/forward/pass'
import { embed } from '../../model/forward/vocabulary'
import type { Context, Model } from '../../model/model'
import { range, sizeOf, spans } from '../../tensor/shape'
import { constant, type Tensor } from '../../tensor/tensor'
import { sharedLength } from '../places'

const sites = ['output', 'mid', 'key', 'value'] as const
type Site = (typeof sites)[number]

export interface Position {
  id: number
  /** For each site, every layer's value. */
  values: Record<Site, Float32Array>
  /** The cells of the lanes that have read it lately, by layer. */
  cells: LRUCache<string, LensCell[]>
}

const mostLanesKept = 8

function shapeOf({ architecture: { width, keyValueHeads, headSize } }: Model, site: Site): number[] {
  return site === 'key' || site === 'value' ? [keyValueHeads, headSize] : [width]
}

/** One row for each position. */
export function stack(model: Model, positions: readonly Position[], site: Site, layer: number): Tensor {
  const shape = shapeOf(model, site)
  const size = sizeOf(shape)
  const data = new Float32Array(positions.length * size)
  positions.forEach(({ values }, row) => data.set(values[site].subarray(layer * size, (layer + 1) * size), row * size))
  return constant(data, [positions.length, ...shape])
}

async function runOn(context: Context, before: readonly Position[], ids: readonly number[]) {
  const { model, runner } = context
  const places = range(before.length, ids.length)
  const batch = new Batch(model.architecture, [{ positions: places, cachedAt: 0 }])
  const cache = (layer: number) => ({
    key: stack(model, before, 'key', layer),
    value: stack(model, before, 'value', layer),
  })
  const keep = (values: Sites) => sites.map((site) => values[site])
  const input = embed(model, [ids]).slice(-2, before.length, ids.length)
  const { kept } = await pass(context, batch, input, { cache, keep })

  const blank = (site: Site) => [site, new Float32Array(kept.length * sizeOf(shapeOf(model, site)))]
  const added = places.map((place): Position => ({
    id: ids[place]!,
    values: Object.fromEntries(sites.map(blank)),
    cells: new LRUCache({ max: mostLanesKept }),
  }))
  for (const [layer, tensors] of kept.entries()) {
    for (const [index, data] of (await runner.read(tensors)).entries()) {
      const size = data.length / added.length
      added.forEach(({ values }, row) =>
        values[sites[index]!].set(data.subarray(row * size, (row + 1) * size), layer * size),
      )
    }
  }
  return added
}

/** Add to `positions` until it holds all of `ids`, which must start with its own. A stop keeps what was done. */
async function extend(context: Context, positions: Position[], ids: readonly number[]) {
  const { model, runner } = context
  const { mlpWidth, heads, attention } = model.architecture
  const bytes = 4 * attention.length * ids.length * sites.reduce((sum, site) => sum + sizeOf(shapeOf(model, site)), 0)
  runner.require(bytes, `Reading ${ids.length} tokens`, 'Use a shorter prompt, or a smaller model.')

  const first = positions.length
  for (const [, end] of spans(ids.length - first, runner.chunkSize / Math.max(mlpWidth, heads * ids.length))) {
    positions.push(...(await runner.scoped(() => runOn(context, positions, ids.slice(0, first + end)))))
  }
}

/** Each device's last prompt. It goes when the model's weights do. */
const lastPrompts = new WeakMap<Model['weights'], Map<string, Position[]>>()

/** The positions of `ids`, computing only those that the last prompt does not share. */
export async function positionsOf(context: Context, ids: readonly number[]): Promise<Position[]> {
  const [{ weights }, { name }] = [context.model, context.runner.device]
  if (!lastPrompts.has(weights)) lastPrompts.set(weights, new Map())
  const last = lastPrompts.get(weights)!.get(name) ?? []
  const lastIds = last.map(({ id }) => id)
  // A list of its own, since calls may overlap.
  const positions = last.slice(0, sharedLength(ids, lastIds))
  if (positions.length < ids.length) {
    lastPrompts.get(weights)!.set(name, positions)
    await extend(context, positions, ids)
  }
  return positions
}
