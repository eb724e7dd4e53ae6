import type { Metric } from '@shared/circuits'
import { softcap } from '../../model/forward/block'
import { finalNorm, scoreAll, scoreSome } from '../../model/forward/vocabulary'
import type { Model } from '../../model/model'
import { pullBack } from '../../tensor/gradient'
import { constant, type Tensor } from '../../tensor/tensor'
import { scoredTokens } from '../outcome'
import type { Pair } from '../pairs'

/** Finite, so that no device computes ∞ − ∞. */
const excluded = -1e30

/**
 * `[1, rows, width]`: the gradient of each row's metric at its final stream. KL is negated, so more is always better.
 * @param pairs one for each row, as `cleanFinal` has
 */
export function metricGradient(
  model: Model,
  metric: Metric,
  final: Tensor,
  pairs: readonly Pair[],
  cleanFinal: Tensor,
) {
  const { finalSoftcap } = model.architecture
  const ids = scoredTokens(pairs)
  const marked = (side: 'answers' | 'distractors', inside: number, outside: number) =>
    constant(
      pairs.flatMap((pair) => ids.map((id) => (pair[side].includes(id) ? inside : outside))),
      [pairs.length, ids.length],
    )
  const logitsOf = (stream: Tensor) => softcap(scoreAll(model, finalNorm(model, stream)), finalSoftcap)
  const back = (output: Tensor, cotangent: Tensor) =>
    pullBack(output, cotangent.reshape(1, ...output.shape), [final])[0]!

  if (metric === 'logit-diff') {
    const logits = softcap(scoreSome(model, finalNorm(model, final), ids), finalSoftcap)
    const best = (side: 'answers' | 'distractors') => logits.add(marked(side, 0, excluded)).reduce('max')
    return back(
      best('answers').sub(best('distractors')),
      constant(
        pairs.map(() => 1),
        [pairs.length],
      ),
    )
  }
  const logits = logitsOf(final)
  if (metric === 'kl') return back(logits, logitsOf(cleanFinal).softmax().sub(logits.softmax()))
  return back(logits.softmax().gather(-1, ids), marked('answers', 1, 0).sub(marked('distractors', 1, 0)))
}
