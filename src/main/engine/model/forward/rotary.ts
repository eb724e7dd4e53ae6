import { constant, type Tensor } from '../../tensor/tensor'
import type { Rotary } from '../architecture'
import type { Row } from './batch'

interface Tables {
  cos: Tensor
  sin: Tensor
  /** Takes each pair (a, b) to (−b, a). */
  quarterTurn: Tensor
}

/** Made here because WebGPU's sine is good to only 2e-4. Dimensions that do not rotate get cos 1 and sin 0. */
function makeTables({ frequencies, scale }: Rotary, rows: readonly Row[], headSize: number): Tables {
  const pairs = frequencies.length
  const cos = new Float32Array(rows.length * headSize).fill(1)
  const sin = new Float32Array(rows.length * headSize)
  const quarterTurn = new Float32Array(headSize * headSize)
  frequencies.forEach((frequency, pair) => {
    quarterTurn[pair * headSize + pair + pairs] = 1
    quarterTurn[(pair + pairs) * headSize + pair] = -1
    rows.forEach(({ position }, row) => {
      // transformers rounds the angle to float32, which shows at late positions.
      const angle = Math.fround(position * frequency)
      const place = row * headSize + pair
      cos[place] = cos[place + pairs] = scale * Math.cos(angle)
      sin[place] = sin[place + pairs] = scale * Math.sin(angle)
    })
  })
  const shape = [rows.length, 1, headSize]
  return {
    cos: constant(cos, shape),
    sin: constant(sin, shape),
    quarterTurn: constant(quarterTurn, [headSize, headSize]),
  }
}

/** Every block of a pass has the same rows, and most have the same settings. */
const known = new WeakMap<readonly Row[], Map<string, Tables>>()

/** @param heads `[rows, heads, headSize]` */
export function rotate(heads: Tensor, rotary: Rotary | null, rows: readonly Row[]): Tensor {
  if (!rotary) return heads
  if (!known.has(rows)) known.set(rows, new Map())
  const [forRows, key] = [known.get(rows)!, JSON.stringify(rotary)]
  if (!forRows.has(key)) forRows.set(key, makeTables(rotary, rows, heads.extent(-1)))
  const { cos, sin, quarterTurn } = forRows.get(key)!
  return heads.mul(cos).add(heads.linear(quarterTurn).mul(sin))
}
