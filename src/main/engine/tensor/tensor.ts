export type Shape = readonly number[]

export interface Leaf {
  readonly shape: Shape
  readonly data: Float32Array
}

/** Data that outlives any one job, so a device may keep its own copy. */
export function weight(data: Float32Array, shape: Shape): Leaf {
  return { shape, data }
}
