// Each function finds 16-bit values in the second half of `floats`, and widens them in place.
// Writing from the front never overtakes reading, so loading needs no second buffer.

const secondHalf = ({ buffer, length }: Float32Array) => new Uint16Array(buffer, 2 * length, length)

export function widenBfloat16(floats: Float32Array): void {
  const halves = secondHalf(floats)
  const bits = new Int32Array(floats.buffer)
  for (let i = 0; i < halves.length; i++) bits[i] = halves[i]! << 16
}

let float16Values: Float32Array | undefined

export function widenFloat16(floats: Float32Array): void {
  const halves = secondHalf(floats)
  const values = (float16Values ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => float16Value(bits)))
  for (let i = 0; i < halves.length; i++) floats[i] = values[halves[i]!]!
}

function float16Value(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1
  const exponent = (bits >> 10) & 0x1f
  const fraction = (bits & 0x3ff) / 0x400
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14)
}
