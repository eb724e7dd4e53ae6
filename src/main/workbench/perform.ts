import type { Work } from '@shared/progress'
import type { RunRequest } from '@shared/requests'
import type { NewRun } from '../store/runs'
import type { Engine } from './engine'
import { version } from './version'

export type { NewRun }

/** Have the engine carry out a request. Nothing is stored yet. */
export async function perform(engine: Engine, request: RunRequest, work?: Work): Promise<NewRun> {
  const startedAt = new Date().toISOString()
  const start = performance.now()
  const result = await engine.call(request.kind, request, work)
  return {
    kind: request.kind,
    title: runTitle(request),
    sentence: result.sentence,
    model: result.model.source,
    fingerprint: result.model.fingerprint,
    device: result.device,
    version,
    startedAt,
    seconds: (performance.now() - start) / 1000,
    request,
    result,
  } as NewRun
}

export function runTitle(request: RunRequest): string {
  switch (request.kind) {
    case 'lens':
      return `Lens on “${request.prompt.length > 80 ? `…${request.prompt.slice(-80).toWellFormed()}` : request.prompt}”`
    case 'fit':
      return `Jacobian fit on ${request.corpus.name}`
    case 'compare':
      return `Comparison on ${request.prompts.name}`
    case 'patch':
      return `Patching ${{ heads: 'heads', mlps: 'MLPs', residual: 'the residual stream' }[request.sites]} on ${request.prompts.name}`
    case 'recover':
      return `Leaderboard on ${request.prompts.name}, ${request.ablation} ablation`
  }
}
