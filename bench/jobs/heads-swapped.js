import { sweep } from '../sweep.js'

export const prepare = sweep('heads', 'second subject swapped')
export { answer } from '../sweep.js'
