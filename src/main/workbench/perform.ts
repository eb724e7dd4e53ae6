import type { Work } from '@shared/progress'
import { runTitle, type RunRequest } from '@shared/requests'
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
