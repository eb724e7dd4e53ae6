import { sizeOf } from './shape'
import type { Tensor } from './tensor'

/** What a device has done since it was opened: the counts that decide how fast a job is on any hardware. */
export class Profile {
  graphs = 0
  nodes = 0
  productFlops = 0
  bytesIn = 0
  bytesOut = 0
  preparingSeconds = 0
  runningSeconds = 0

  async timed<Result>(figure: 'preparingSeconds' | 'runningSeconds', action: () => Promise<Result>): Promise<Result> {
    const start = performance.now()
    const result = await action()
    this[figure] += (performance.now() - start) / 1000
    return result
  }
}

export function productFlops({ operation, inputs, shape }: Tensor): number {
  if (operation.op !== 'linear' && operation.op !== 'matmul') return 0
  return 2 * sizeOf(shape) * inputs[0]!.extent(operation.op === 'matmul' && operation.transposeLeft ? -2 : -1)
}
