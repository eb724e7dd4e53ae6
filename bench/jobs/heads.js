// The task's own corruption changes the second word, so nearly every position has to be computed again.
import { headSweep } from '../head-sweep.js'

export const prepare = headSweep('all names changed', ({ corrupt }) => corrupt)
export { answer } from '../head-sweep.js'
