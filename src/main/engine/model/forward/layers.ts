import type { Tensor } from '../../tensor/tensor'
import type { Model } from '../model'
import type { Linear, Norm } from '../weights'

export const project = (x: Tensor, { weight, layout, bias }: Linear): Tensor =>
  x.linear(weight, { transposed: layout === 'out-in', bias })

export function normalise({ architecture }: Model, x: Tensor, norm: Norm | undefined): Tensor {
  return norm ? x.norm(architecture.norm, norm.gain, norm.bias) : x
}

const centred = ({ architecture }: Model, x: Tensor) =>
  architecture.norm.kind === 'layer' ? x.sub(x.reduce('mean')) : x

/** A norm is `unscaled(x) / spreadOf(x)` plus its bias. This part is linear. */
export const unscaled = (model: Model, x: Tensor, { gain }: Norm): Tensor => centred(model, x).mul(gain)

export function spreadOf(model: Model, x: Tensor): Tensor {
  const values = centred(model, x)
  return values.mul(values).reduce('mean').add(model.architecture.norm.epsilon).apply('sqrt')
}

/** The norm with the scale that it has on `whole`, and without its bias. That is linear, so parts of `whole` add up. */
export function normaliseParts(model: Model, parts: Tensor, whole: Tensor, norm: Norm): Tensor {
  return unscaled(model, parts, norm).div(spreadOf(model, whole))
}

export function softcap(x: Tensor, cap: number | null): Tensor {
  return cap === null ? x : x.div(cap).apply('tanh').mul(cap)
}
