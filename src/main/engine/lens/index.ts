import type { Work } from '@shared/progress'
import type { RequestOf } from '@shared/requests'
import type { LensResults } from '@shared/results'
import type { Checkpoint } from '../model/checkpoint'
import type { RunMethods } from '../model/model'
import { compare } from './compare/compare'
import { planComparison } from './compare/plan'
import { lens } from './grid/lens'
import { intervene } from './intervene/intervene'

export const lensRuns: RunMethods<keyof LensResults> = { lens, compare, intervene }

export const lensCalls = (checkpointOf: (source: string, work: Work) => Promise<Checkpoint>) => ({
  /** Check a comparison without the model's weights, and give its protocol. */
  async describeProtocol(request: RequestOf<'compare'>, work: Work) {
    const { protocol, hash, transports } = await planComparison(await checkpointOf(request.model, work), request)
    return { protocol, hash, infos: transports.map(({ info }) => info) }
  },
})
