// Path patching, as in Wang et al. 2022. The sender's z is patched and every other head is frozen, while MLPs follow.
// What the receivers then read is put, alone, into an otherwise untouched run.
import { receiverPattern } from '@shared/circuits'
import { InputError } from '@shared/failure'
import type { ModelInfo } from '@shared/models'
import { slots, ungroup, type Slot } from '../model/forward/attention'
import type { Edit, Sites } from '../model/forward/block'
import { range } from '../tensor/shape'
import { choose, type Route } from './patcher'

export interface Receiver {
  layer: number
  head: number
  slot: Slot
}

/** None stands for the logits. */
export function readReceivers(names: readonly string[], { layers, heads }: ModelInfo): Receiver[] {
  if (names.every((name) => name === 'logits')) return []
  return names.map((name) => {
    if (name === 'logits') throw new InputError('A path ends at the logits or at heads. Run the two one at a time.')
    const found = receiverPattern.exec(name)!.groups!
    const [layer, head] = [Number(found.layer), Number(found.head)]
    if (layer === 0) throw new InputError(`No head comes before ${name}. Choose a receiver in a later layer.`)
    if (layer < layers && head < heads) return { layer, head, slot: slots['qkv'.indexOf(found.slot!)]! }
    throw new InputError(
      `The path ends at ${name}, but this model has layers 0–${layers - 1} and heads 0–${heads - 1}. Choose one of those.`,
    )
  })
}

export function throughReceivers(receivers: readonly Receiver[], { heads }: ModelInfo): Route {
  const slotsAt = (layer: number) =>
    slots.filter((slot) => receivers.some((each) => each.layer === layer && each.slot === slot))

  return async (resume, firstLayer, frozen) => {
    const layers = receivers.map(({ layer }) => layer).filter((layer) => layer > firstLayer)
    const keep = (sites: Sites, layer: number) => slotsAt(layer).map((slot) => sites[slot])
    const { kept } = await resume(firstLayer, { edit: frozen, lastLayer: Math.max(...layers), keep })
    const edit: Edit = (site, live, layer, rows) => {
      const read = kept[layer]?.[slotsAt(layer).indexOf(site as Slot)]
      if (!read) return live
      const receives = range(0, heads).map((head) =>
        receivers.some((each) => each.layer === layer && each.slot === site && each.head === head),
      )
      const chosen = rows.flatMap(() => receives)
      return choose(chosen, live, (patched) => (patched ? ungroup(read, heads) : live))
    }
    return (await resume(Math.min(...layers), { edit })).output
  }
}
