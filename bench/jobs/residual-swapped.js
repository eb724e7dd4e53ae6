import { sweep } from '../sweep.js'

export const prepare = sweep('residual', 'second subject swapped')
export { answer } from '../sweep.js'
