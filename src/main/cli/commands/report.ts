import { resolve } from 'node:path'
import { Option, type Command } from 'commander'
import { InputError } from '@shared/failure'
import { papers } from '@shared/report'
import type { Host } from '../host'
import { example, plainCommand } from '../options'
import { outputPath } from '../paths'
import { loadProjectClass } from '../project-access'
import { jsonLine, printable } from '../text/printable'

export function addReport(program: Command, host: Host): void {
  plainCommand(program.command('report'), "Write a PDF of a project's results")
    .requiredOption('--project <folder>', 'the project')
    .requiredOption('--out <file>', 'the PDF to write')
    .addOption(
      new Option('--paper <size>', "the page's size (default: the project's, at first a4)").choices(
        Object.keys(papers),
      ),
    )
    .addHelpText('after', example('report --project study --out study.pdf'))
    .action(async (options: { project: string; out: string; paper?: string; json?: boolean }) => {
      const { store } = (await loadProjectClass()).open(resolve(host.cwd, options.project))
      const runCount = store.runs.list().length
      store.close()
      if (runCount === 0) {
        throw new InputError(`${store.folder} has no runs to report. Add --project to a command to store its run.`)
      }

      const out = outputPath(options.out, host.cwd)
      const code = await host.openDesktop(
        [`--report-project=${store.folder}`, `--report-out=${out}`, `--report-paper=${options.paper ?? ''}`],
        { hidden: true },
      )
      host.signal.throwIfAborted()
      if (code !== 0) throw new (code === 2 ? InputError : Error)('The report was not written.')
      host.stdout.write(options.json ? jsonLine({ out }) : `Wrote ${printable(out)}\n`)
    })
}
