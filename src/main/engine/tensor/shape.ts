export type Shape = readonly number[]

export function sizeOf(shape: Shape): number {
  return shape.reduce((product, extent) => product * extent, 1)
}

export function sameShape(left: Shape, right: Shape): boolean {
  return left.length === right.length && left.every((extent, axis) => extent === right[axis])
}

/** NumPy's rule: axes line up from the right, and an extent of 1 stretches. */
export function broadcast(left: Shape, right: Shape): Shape {
  const rank = Math.max(left.length, right.length)
  return Array.from({ length: rank }, (_, axis) => {
    const [a, b] = [left.at(axis - rank) ?? 1, right.at(axis - rank) ?? 1]
    if (a !== b && a !== 1 && b !== 1) throw new Error(`Shapes [${left}] and [${right}] do not broadcast`)
    return a === 1 ? b : a
  })
}

/** `start, start + 1, …, end - 1`. */
export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index)
}

export type Span = readonly [start: number, end: number]

/** Cut `0 … count` into the fewest runs of at most `limit`, as even as they can be. */
export function spans(count: number, limit: number): Span[] {
  const pieces = Math.ceil(count / Math.max(1, Math.floor(limit)))
  const size = Math.ceil(count / pieces)
  return range(0, pieces)
    .map((piece): Span => [piece * size, Math.min(count, (piece + 1) * size)])
    .filter(([start, end]) => start < end)
}
