// A module of its own, so that the command line can start the engine before it loads anything else.
export { Engine } from '../engine/process/client'
