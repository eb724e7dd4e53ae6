import { mkdtempSync, rmSync, writeSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { app } from 'electron'
import { InputError, toFailure } from '@shared/failure'
import { reportPlanSchema } from '@shared/report'
import { Workbench } from '../workbench/workbench'
import { servePages } from './pages'
import { writeReport } from './pdf'

async function printRuns(folder: string, out: string, paper: string): Promise<void> {
  if (!out) throw new InputError('The report needs a file to go to. Name one with --report-out.')
  const workbench = new Workbench()
  try {
    workbench.openProject(folder, { quietly: true })
    const report = workbench.report()
    await app.whenReady()
    servePages()
    await writeReport({ ...report, paper: reportPlanSchema.shape.paper.parse(paper || report.paper) }, out)
  } finally {
    await workbench.close()
  }
}

/** `lensbench report`: print the project's report with no window shown, leave the user's settings alone, and exit. */
export async function printProject(folder: string, out: string, paper: string): Promise<void> {
  const profile = mkdtempSync(join(tmpdir(), 'lensbench-report-'))
  app.setPath('userData', profile)
  app.commandLine.appendSwitch('log-level', '3')
  app.disableHardwareAcceleration()
  app.dock?.hide()
  // By default the app would quit as the hidden window closes, before the file is written.
  app.on('window-all-closed', () => {})
  app.on('quit', () => rmSync(profile, { recursive: true, force: true }))

  const failure = await printRuns(folder, out, paper).then(() => null, toFailure)
  if (failure) writeSync(process.stderr.fd, `lensbench: ${failure.message}\n`)
  await app.whenReady()
  app.exit(failure ? (failure.kind === 'input' ? 2 : 1) : 0)
}
