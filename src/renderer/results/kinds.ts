import type { RunKind } from '@shared/requests'
import { circuitKinds } from './circuits/kinds'
import type { KindDisplay, KindDisplays } from './kind'
import { lensKinds } from './lenses/kinds'
import { transportKinds } from './transports/kinds'

const displays: KindDisplays = { ...lensKinds, ...transportKinds, ...circuitKinds }

/** A kind without one is shown by its sentence and its flags alone. */
export const displayOf = (kind: RunKind) => displays[kind] as KindDisplay | undefined
