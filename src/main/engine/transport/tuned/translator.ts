// One layer's h ↦ h + A h + b, trained as tuned-lens trains it: Nesterov's momentum on a gradient clipped to length 1.
import { pullBack } from '../../tensor/gradient'
import { constant, type Tensor } from '../../tensor/tensor'

const momentum = 0.9

/** A and b, then the velocity of each. */
export type Translator = readonly [Tensor, Tensor, Tensor, Tensor]

export const translatorShapes = (width: number) => [[width, width], [width], [width, width], [width]]

export const translate = ([matrix, bias]: Translator, states: Tensor): Tensor =>
  states.add(states.linear(matrix, { transposed: true, bias }))

/** @param slope the loss's gradient at each translated row */
export function stepped(translator: Translator, states: Tensor, slope: Tensor, rate: number): Translator {
  const [matrix, bias, ...velocities] = translator
  const gradients = pullBack(translate(translator, states), slope.reshape(1, ...slope.shape), [matrix, bias])
  const [ofMatrix, ofBias] = gradients.map((own) => own.mul(own).reduce('sum').reshape(-1).reduce('sum'))
  const length = ofMatrix!.add(ofBias!).apply('sqrt')
  const divisor = length.sub(1).apply('relu').add(1)
  const [movedMatrix, movedBias] = [matrix, bias].map((values, index) => {
    const gradient = gradients[index]!.reshape(...values.shape).div(divisor)
    const velocity = velocities[index]!.mul(momentum).add(gradient)
    const step = velocity.mul(momentum).add(gradient)
    return { values: values.sub(step.mul(constant([rate * (1 - momentum)], [1]))), velocity }
  })
  return [movedMatrix!.values, movedBias!.values, movedMatrix!.velocity, movedBias!.velocity]
}
