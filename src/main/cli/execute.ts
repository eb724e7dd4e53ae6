import { resolve } from 'node:path'
import { runRequestSchema, type RunKind } from '@shared/requests'
import { perform, type NewRun } from '../workbench/perform'
import type { Host } from './host'
import { modelSource } from './model-source'
import type { RunOptions } from './options'
import { withProgress } from './progress'
import { loadProjectClass } from './project-access'
import type { View } from './text/figures'
import { jsonLine, printable } from './text/printable'
import { runText } from './text/run'
import { transportFiles } from './transports/source'

/** The parts of a request that are not an option of the same name and value. */
type Parts = { kind: RunKind } & Record<string, unknown>

/** Run, store and print a request for each of `parts`. Options named like a request's fields fill those in. */
export async function execute(
  host: Host,
  options: RunOptions & View,
  parts: () => Promise<Parts[]>,
  afterEach?: (run: NewRun) => unknown,
): Promise<void> {
  const model = modelSource(options, host.cwd)
  const folder = options.project === undefined ? null : resolve(host.cwd, options.project)
  if (folder) (await loadProjectClass()).checkDestination(folder)

  for (const own of await parts()) {
    const request = runRequestSchema.parse({ ...options, ...own, model })
    if ('transports' in request) request.transports = await transportFiles(host, request.transports)
    const run = await withProgress(host, (work) => perform(host.engine, request, work))
    if (folder && run.kind === 'compare') (await loadProjectClass()).fillStanding(folder, run)
    // Printed first, so that the result is not lost if it cannot be stored.
    host.stdout.write(options.json ? jsonLine(run.result) : runText(run, options))
    if (folder) host.stderr.write(`Stored as run ${await store(run, folder)} in ${printable(folder)}\n`)
    await afterEach?.(run)
  }
}

/** The project is created only now, so bad input leaves nothing behind. */
async function store(run: NewRun, folder: string): Promise<number> {
  const project = (await loadProjectClass()).openOrCreate(folder)
  try {
    return await project.addRun(run)
  } finally {
    project.store.close()
  }
}
