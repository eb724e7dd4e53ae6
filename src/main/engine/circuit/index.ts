import type { Work } from '@shared/progress'
import type { CircuitResults } from '@shared/results'
import type { Checkpoint } from '../model/checkpoint'
import type { RunMethods } from '../model/model'
import { ablate } from './ablate'
import { attention } from './attention-map'
import { attribute } from './attribute'
import { check } from './check'
import { differenceOf, type CircuitPair } from './difference'
import { discover } from './discovery/discover'
import { graphOf } from './members'
import { patch } from './patch'
import { preview } from './preview'
import { recover } from './recover'

export const circuitRuns: RunMethods<keyof CircuitResults> = {
  check,
  patch,
  attention,
  attribute,
  recover,
  preview,
  ablate,
  discover,
}

/** Calls about circuits that need no weights. */
export const circuitCalls = (checkpointOf: (source: string, work: Work) => Promise<Checkpoint>) => ({
  graphShape: async ({ model }: { model: string }, work: Work) => graphOf(await checkpointOf(model, work)).shape,
  compareCircuits: async (pair: CircuitPair) => differenceOf(pair),
})
