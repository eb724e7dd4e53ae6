import { LRUCache } from 'lru-cache'
import type { LensCell, LensLane } from '@shared/results'
import type { RandomFamily } from '@shared/transports'
import type { Context, Model } from '../../model/model'
import { range, spans } from '../../tensor/shape'
import { concat, constant, identity, type Tensor } from '../../tensor/tensor'
import { carryRandomly } from '../../transport/random-j'
import { carryBy, carryUnchanged, laneNames, type Carry, type Transport } from '../../transport/transport'
import { readCells } from '../cells'
import { stack, type Position } from './positions'

export interface Lane extends Omit<LensLane, 'layers'> {
  layers: number[]
  /** Equal for lanes that read a state alike. */
  key: string
  /** Asked for only if there is a cell to compute. */
  carry(context: Context): Promise<Carry> | Carry
}

export function logitLane({ info }: Model, site?: 'mid'): Lane {
  const name = site ? `logit-${site}` : 'logit'
  const layers = range(0, info.layers)
  return { name, kind: 'logit', ...(site && { site }), layers, key: name, carry: () => carryUnchanged }
}

export function fittedLanes(transports: readonly Transport[]): Lane[] {
  return laneNames(transports).map(({ fitted: name }, index) => {
    const { info } = transports[index]!
    const carry = () => carryBy(transports[index]!)
    return { name, kind: info.kind, transport: info, layers: info.layers, key: info.hash, carry }
  })
}

/** Each layer's drawn map as a matrix `[in, out]`. They go when their transport does. */
const drawnMaps = new WeakMap<Transport, LRUCache<string, Map<number, Tensor>>>()

/** Drawing a map takes longer than reading a few tokens with it, so it is drawn once, by carrying the identity. */
async function drawOnce({ model, runner }: Context, transport: Transport, family: RandomFamily, seed: number) {
  if (!drawnMaps.has(transport)) drawnMaps.set(transport, new LRUCache({ max: 1 }))
  const [known, key, { width }] = [drawnMaps.get(transport)!, `${family} ${seed}`, model.info]
  const matrices = known.get(key) ?? new Map<number, Tensor>()
  known.set(key, matrices)

  const maps = new Map([...transport.maps].map(([layer, { matrix }]) => [layer, { matrix }]))
  const linearPart = carryRandomly({ ...transport, maps }, family, seed, 0)
  for (const layer of transport.info.layers) {
    if (matrices.has(layer)) continue
    const [data] = await runner.read([linearPart(layer, identity(width))])
    matrices.set(layer, constant(data, [width, width]))
  }
  return (layer: number, states: Tensor) =>
    states.linear(matrices.get(layer)!, { bias: transport.maps.get(layer)!.bias })
}

/** The first draw of each transport: the same one as a comparison's. */
export function randomLanes(transports: readonly Transport[], family: RandomFamily, seed: number): Lane[] {
  return laneNames(transports).map(({ random: name }, index) => {
    const { info } = transports[index]!
    const carry = (context: Context) => drawOnce(context, transports[index]!, family, seed)
    const key = `${info.hash} ${family} ${seed}`
    return { name, kind: 'random-j', transport: info, family, layers: info.layers, key, carry }
  })
}

export interface Reading {
  top: number
  /** The spellings of each tracked probe. */
  probes: number[][]
}

/** `[state][layer]`. Each cell's KL is from the output that its state led to. */
export async function readStates(
  context: Context,
  { carry: prepare, layers, site }: Lane,
  statesAt: (site: 'mid' | 'output', layer: number) => Tensor,
  { top, probes }: Reading,
): Promise<LensCell[][]> {
  const { width, layers: depth } = context.model.info
  const carry = await prepare(context)
  // The output comes last, where it is also the logit lane's own last layer.
  const carried = layers.filter((layer) => site === 'mid' || layer < depth - 1)
  const parts = carried.map((layer) => carry(layer, statesAt(site ?? 'output', layer)))
  return context.runner.scoped(async () => {
    const [states] = await context.runner.compute([concat(-1, [...parts, statesAt('output', depth - 1)])])
    const count = states.extent(0)
    return readCells(context, states.reshape(count, -1, width), { top, probes: range(0, count).map(() => probes) })
  })
}

/** @param cells `[position][layer]` */
export function withCells(
  { name, kind, transport, family, site, layers }: Lane,
  cells: readonly LensCell[][],
): LensLane {
  const byLayer = layers.map((layer, index) => ({ layer, positions: cells.map((own) => own[index]!) }))
  return {
    name,
    kind,
    ...(transport && { transport }),
    ...(family && { family }),
    ...(site && { site }),
    layers: byLayer,
  }
}

/** The lane's cells at these positions. Those that it has read before are not computed again. */
export async function readLane(context: Context, lane: Lane, positions: readonly Position[], reading: Reading) {
  const { model, runner } = context
  const key = JSON.stringify([lane.key, reading])
  const cells = new Map(positions.map((position) => [position, position.cells.get(key)]))
  const unread = positions.filter((position) => !cells.get(position))
  for (const span of spans(unread.length, runner.chunkSize / (model.info.layers * model.info.width))) {
    const own = unread.slice(...span)
    const found = await readStates(context, lane, (site, layer) => stack(model, own, site, layer), reading)
    own.forEach((position, index) => {
      cells.set(position, found[index])
      position.cells.set(key, found[index])
    })
  }
  return withCells(
    lane,
    positions.map((position) => cells.get(position)!),
  )
}
