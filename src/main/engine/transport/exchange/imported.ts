import type { TransportOrigin } from '@shared/transports'
import type { Maps } from '../stored'

export interface Imported {
  maps: Maps
  origin: TransportOrigin
}
