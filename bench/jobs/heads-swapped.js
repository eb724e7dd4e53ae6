// The corruption of TransformerLens's patching demo: the subject's second mention becomes the other name.
import { headSweep } from '../head-sweep.js'

export const prepare = headSweep('second subject swapped', ({ clean, answers = [], distractors = [] }) =>
  clean.replace(new RegExp(`(.*)${distractors[0]}\\b`), `$1${answers[0]}`),
)
export { answer } from '../head-sweep.js'
