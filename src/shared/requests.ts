// A request holds everything that a run needs, so a stored one can be run again. Defaults live in its schema alone.
import { z } from 'zod'
import { circuitRequestSchemas, circuitTitles } from './kinds/circuits'
import { lensRequestSchemas, lensTitles } from './kinds/lenses'
import { transportRequestSchemas, transportTitles } from './kinds/transports'

export * from './kinds/circuits'
export * from './kinds/common'
export * from './kinds/lenses'
export * from './kinds/transports'

export const runRequestSchema = z.discriminatedUnion('kind', [
  ...lensRequestSchemas,
  ...transportRequestSchemas,
  ...circuitRequestSchemas,
])

export type RunRequest = z.infer<typeof runRequestSchema>
export type RunKind = RunRequest['kind']
export type RequestOf<Kind extends RunKind> = Extract<RunRequest, { kind: Kind }>

const titles = { ...lensTitles, ...transportTitles, ...circuitTitles }

export const runTitle = (request: RunRequest): string => titles[request.kind](request as never)
