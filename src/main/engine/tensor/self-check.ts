import { Device } from './device'
import { pullBack } from './gradient'
import { machineMemory } from './memory'
import { Runner } from './runner'
import { sizeOf } from './shape'
import { concat, weight, type Tensor } from './tensor'

export type CheckOutcome =
  | { state: 'absent' | 'wrong'; reason: string }
  /** `speed` is its matrix-product rate over the CPU's. A `slow` device was timed, and no more. */
  | { state: 'passed' | 'slow'; speed: number }

/** A software adapter runs on the same cores as the CPU's own kernels, and cannot beat them by this much. */
export const worthwhileSpeed = 1.5

/** Float32 passes with room to spare; products rounded to 10 bits, as in TF32 and float16, do not. */
const tolerance = 1e-4

function scattered(...shape: number[]): Tensor {
  return weight(
    new Float32Array(sizeOf(shape)).map((_, index) => Math.sin(index * index + shape.length)),
    shape,
  )
}

/** A small block, its gradient and a ranked readout, which together use every kind of node. */
function trial(): Tensor[] {
  const [x, gain, matrix] = [scattered(24, 128), scattered(128), scattered(128, 128)]
  const normed = x.add(50).norm({ kind: 'layer', epsilon: 1e-5 }, gain, gain)
  const heads = normed.linear(matrix, { bias: gain }).mul(0.05).reshape(24, 4, 32).swapAxes(-3, -2)
  const mixed = heads.matmul(heads, { transposeRight: true }).softmax().matmul(heads).swapAxes(-3, -2).reshape(24, 128)
  const hidden = concat(-1, [mixed.slice(-1, 0, 64).apply('gelu-tanh'), mixed.slice(-1, 64, 128).apply('silu')])
  const scores = hidden
    .norm({ kind: 'rms', epsilon: 1e-5 }, gain)
    .gather(-2, [3, 23, 3])
    .linear(matrix, { transposed: true })
  const best = scores.pick(scores.topIndices(3))
  return [
    scores,
    best,
    scores.atLeast(best.reduce('max')).reduce('sum'),
    ...pullBack(scores, scattered(2, 3, 128), [x]),
  ]
}

/** Products of growing size, until one takes long enough to time. A software adapter stops at the first. */
async function productRate(runner: Runner): Promise<number> {
  for (let size = 256; ; size *= 2) {
    const matrix = weight(new Float32Array(size * size).fill(1 / size), [size, size])
    const product = matrix.linear(matrix).linear(matrix).reduce('sum')
    await runner.read([product])
    const start = performance.now()
    await runner.read([product])
    const elapsed = performance.now() - start
    if (elapsed > 10 || size === 2048) return size ** 3 / elapsed
  }
}

/** @param wanted whether to check it even if it is too slow for `auto`, which takes seconds on a software adapter */
export async function selfCheck(device: Device, wanted: boolean): Promise<CheckOutcome> {
  const [runner, cpu] = [new Runner(device), new Runner(new Device('cpu', machineMemory()))]
  const messageOf = (error: unknown) =>
    (((error as Error).cause ?? error) as Error).message.replace(/^.*was false\. /s, '').trim()
  try {
    await runner.read([scattered(4).add(1)])
  } catch (error) {
    return { state: 'absent', reason: messageOf(error) }
  }
  try {
    const speed = (await productRate(runner)) / (await productRate(cpu))
    if (!wanted && speed < worthwhileSpeed) return { state: 'slow', speed }
    const [expected, found] = [await cpu.read(trial()), await runner.read(trial())]
    const errors = expected.map((values, output) => {
      const worst = values.reduce((most, value, index) => Math.max(most, Math.abs(found[output]![index]! - value)), 0)
      return worst / values.reduce((most, value) => Math.max(most, Math.abs(value)), 0)
    })
    const error = Math.max(...errors)
    if (!(error <= tolerance))
      return { state: 'wrong', reason: `its answers differ from the CPU's by ${error.toPrecision(2)}` }
    return { state: 'passed', speed }
  } catch (error) {
    return { state: 'wrong', reason: messageOf(error) }
  }
}
