import { resolve } from 'node:path'
import type { Command } from 'commander'
import { InputError } from '@shared/failure'
import type { RunSummary } from '@shared/runs'
import { commandLine } from '../../workbench/runs/command-line'
import type { Host } from '../host'
import { example, gridOption, plainCommand } from '../options'
import { loadProjectClass } from '../project-access'
import type { View } from '../text/figures'
import { duration } from '../text/numbers'
import { jsonLine } from '../text/printable'
import { runText } from '../text/run'
import { table } from '../text/table'

export function runId(text: string): number {
  if (/^\d+$/.test(text)) return Number(text)
  throw new InputError(`${text} is not a run's id. Give its number.`)
}

export function addRuns(program: Command, host: Host): void {
  plainCommand(program.command('runs'), "List a project's runs, or show one again")
    .argument('[id]', 'the run to show')
    .requiredOption('--project <folder>', 'the project')
    .addOption(gridOption())
    .addHelpText('after', example('runs --project study', 'runs 3 --project study --json'))
    .action(async (id: string | undefined, options: View & { project: string; json?: boolean }) => {
      const { store } = (await loadProjectClass()).open(resolve(host.cwd, options.project))
      try {
        if (id === undefined) {
          const runs = store.runs.list()
          host.stdout.write(options.json ? jsonLine({ runs }) : listText(runs))
        } else {
          const run = store.runs.get(runId(id))
          const command = commandLine(run, store.folder)
          const text = () => `${runText(run, options)}\nIn the project's folder, this repeats it:\n${command}\n`
          host.stdout.write(options.json ? jsonLine({ ...run, command }) : text())
        }
      } finally {
        store.close()
      }
    })
}

function listText(runs: RunSummary[]): string {
  if (runs.length === 0) return 'No runs yet. Add --project to a command to store its run.\n'
  const rows = runs.map(({ id, startedAt, seconds, device, model, title, tags }) => {
    const started = startedAt.slice(0, 16).replace('T', ' ')
    return [String(id), started, duration(seconds), device, model, title, tags.join(', ')]
  })
  return `${table(['>id', 'started (UTC)', '>took', 'device', 'model', 'run', 'tags'], rows)}\n`
}
