// The values are sorted once, so the median of a resample is one walk along them.
import { quantile } from './quantile'

export const median = (values: readonly number[]): number => quantile(Float64Array.from(values), 0.5)

/** The median of `count` items, of which `countAt(place)` have the value at that place of `sorted`. */
function walk(sorted: Float64Array, count: number, countAt: (place: number) => number): number {
  let place = -1
  let passed = 0
  while (2 * passed < count) passed += countAt(++place)
  const lower = sorted[place]!
  while (2 * passed <= count) passed += countAt(++place)
  return (lower + sorted[place]!) / 2
}

function inOrder(values: readonly number[]) {
  const order = Int32Array.from(values.keys()).sort((a, b) => values[a]! - values[b]!)
  return { order, sorted: Float64Array.from(order, (index) => values[index]!) }
}

/** The median when each unit is drawn so many times. */
export function resampledMedian(values: readonly number[], unitOf: readonly number[]) {
  const { order, sorted } = inOrder(values)
  const units = order.map((index) => unitOf[index]!)
  return (drawn: Int8Array): number => {
    let count = 0
    for (let place = 0; place < units.length; place++) count += drawn[units[place]!]!
    return walk(sorted, count, (place) => drawn[units[place]!]!)
  }
}

/** The median when each unit has this sign. */
export function flippedMedian(values: readonly number[], unitOf: readonly number[]) {
  const count = values.length
  const { order, sorted } = inOrder([...values, ...values.map((value) => -value)])
  const units = order.map((index) => unitOf[index % count]!)
  const ownSigns = order.map((index) => (index < count ? 1 : -1))
  return (signs: Int8Array): number => walk(sorted, count, (place) => Number(signs[units[place]!] === ownSigns[place]))
}
