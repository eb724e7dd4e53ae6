import { mkdir, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import type { Work } from '@shared/progress'
import type { RunRequest } from '@shared/requests'
import type { Run } from '@shared/runs'
import type { Engine } from './engine'
import { perform } from './perform'
import type { Project } from './project'

/** Carry out a request that `requestFor` made, and store the run. */
export async function runInProject(engine: Engine, project: Project, request: RunRequest, work?: Work): Promise<Run> {
  if (request.kind === 'fit') await mkdir(dirname(request.out), { recursive: true })
  const run = await perform(engine, request, work)
  const id = await project.addRun(run)
  // The project now has its own copy, among its transports.
  if (request.kind === 'fit') await rm(request.out, { force: true })
  return { ...run, id }
}
