/** Summed in float64. */
export function dot<Values extends Float32Array | Float64Array>(left: Values, right: Values): number {
  let sum = 0
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!
  return sum
}
