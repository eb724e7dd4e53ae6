import { sweep } from '../sweep.js'

export const prepare = sweep('residual', 'all names changed')
export { answer } from '../sweep.js'
