// What all lanes share:  scores = W_U · N_f(carry(h)) + b_U,  and ranks counted from those very scores.
import { finalNorm } from '../model/forward/vocabulary'
import type { Context } from '../model/model'
import { concat, type Tensor } from '../tensor/tensor'
import type { Carry } from '../transport/transport'

/** The tokens that score at least as high, itself included, so that ties count against it. */
export const rankOf = (scores: Tensor, own: Tensor): Tensor => scores.atLeast(own).reduce('sum')

/** `[layers × rows, width]`, ready for the head. `states` has every layer of the model. */
export function carryAndNorm(
  { model, runner }: Context,
  states: readonly Tensor[],
  layers: readonly number[],
  carry: Carry,
): Promise<Tensor> {
  return runner.scoped(async () => {
    const normed: Tensor[] = []
    for (const layer of layers) normed.push(...(await runner.compute([finalNorm(model, carry(layer, states[layer]!))])))
    return (await runner.compute([concat(-2, normed)]))[0]
  })
}
