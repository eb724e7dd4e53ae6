// What all lanes share:  scores = W_U · N_f(carry(h)) + b_U,  and ranks counted from those very scores.
import { range } from '../tensor/shape'
import { constant, type Tensor } from '../tensor/tensor'

/** The tokens that score at least as high, itself included, so that ties count against it. */
export const rankOf = (scores: Tensor, own: Tensor): Tensor => scores.atLeast(own).reduce('sum')

/** `[lists, longest]`. A short list repeats its first token, which leaves its best one as it is. */
export function tokenTable(lists: readonly (readonly number[])[]): Tensor {
  const longest = lists.reduce((most, { length }) => Math.max(most, length), 0)
  const padded = lists.flatMap((own) => range(0, longest).map((index) => own[index] ?? own[0]!))
  return constant(padded, [lists.length, longest])
}
