import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Work } from '@shared/progress'
import type { RequestOf, RunRequest } from '@shared/requests'
import type { Run } from '@shared/runs'
import { contentId } from '../store/content-id'
import type { Engine } from './engine'
import { perform } from './perform'
import type { Project } from './project'

/** Fits that start alike share a file, beside which a stopped one left its checkpoint for the next to find. */
function fitFile({ store }: Project, { transport, model, bos, tokens, skipFirst, corpus }: RequestOf<'fit'>): string {
  const key = contentId([transport, model, bos, tokens, skipFirst, corpus.texts[0]])
  return join(store.folder, 'fits', `${key.slice(0, 16)}.safetensors`)
}

/** Carry out a request, and store the run. A fit writes inside the project, wherever its request says. */
export async function runInProject(
  engine: Engine,
  project: Project,
  given: RunRequest,
  work?: Work,
  job?: number,
): Promise<Run> {
  const request = given.kind === 'fit' ? { ...given, out: fitFile(project, given) } : given
  const run = await perform(engine, request, work)
  const id = await project.addRun(run, job)
  // The project now has its own copy, among its transports.
  if (request.kind === 'fit') await rm(request.out, { force: true })
  return { ...run, id, seed: request.seed, tags: [], note: '' }
}
