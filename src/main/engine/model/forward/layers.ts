import type { Tensor } from '../../tensor/tensor'
import type { Model } from '../model'
import type { Linear, Norm } from '../weights'

export const project = (x: Tensor, { weight, layout, bias }: Linear): Tensor =>
  x.linear(weight, { transposed: layout === 'out-in', bias })

export function normalise({ architecture }: Model, x: Tensor, norm: Norm | undefined): Tensor {
  return norm ? x.norm(architecture.norm, norm.gain, norm.bias) : x
}

/** The norm with the scale that it has on `whole`, and without its bias. That is linear, so parts of `whole` add up. */
export function normaliseParts({ architecture }: Model, parts: Tensor, whole: Tensor, { gain }: Norm): Tensor {
  const { kind, epsilon } = architecture.norm
  const centre = (values: Tensor) => (kind === 'layer' ? values.sub(values.reduce('mean')) : values)
  const centred = centre(whole)
  return centre(parts).mul(gain.div(centred.mul(centred).reduce('mean').add(epsilon).apply('sqrt')))
}

export function softcap(x: Tensor, cap: number | null): Tensor {
  return cap === null ? x : x.div(cap).apply('tanh').mul(cap)
}
