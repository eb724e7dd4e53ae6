import { sweep } from '../sweep.js'

export const prepare = sweep('heads', 'all names changed')
export { answer } from '../sweep.js'
