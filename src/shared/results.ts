// What each kind of run returns. `--json` prints exactly this; the docs define every figure.
import type { CircuitResults } from './kinds/circuits'
import type { RunContext } from './kinds/common'
import type { LensResults } from './kinds/lenses'
import type { TransportResults } from './kinds/transports'

export type * from './kinds/circuits'
export type * from './kinds/common'
export type * from './kinds/lenses'
export type * from './kinds/transports'

export interface Results extends LensResults, TransportResults, CircuitResults {}

export type ResultOf<Kind extends keyof Results> = Results[Kind] & RunContext
