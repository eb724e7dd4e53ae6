import { resolve } from 'node:path'
import type { Command } from 'commander'
import { InputError } from '@shared/failure'
import type { RunSummary } from '@shared/runs'
import type { Host } from '../host'
import { example, gridOption, plainCommand } from '../options'
import { loadProjectClass } from '../project-access'
import type { View } from '../text/figures'
import { duration } from '../text/numbers'
import { jsonLine } from '../text/printable'
import { runText } from '../text/run'
import { table } from '../text/table'

export function addRuns(program: Command, host: Host): void {
  plainCommand(program.command('runs'), "List a project's runs, or show one again")
    .argument('[id]', 'the run to show')
    .requiredOption('--project <folder>', 'the project')
    .addOption(gridOption())
    .addHelpText('after', example('runs --project study', 'runs 3 --project study --json'))
    .action(async (id: string | undefined, options: View & { project: string; json?: boolean }) => {
      if (id !== undefined && !/^\d+$/.test(id)) throw new InputError(`${id} is not a run's id. Give its number.`)
      const { store } = (await loadProjectClass()).open(resolve(host.cwd, options.project))
      try {
        if (id === undefined) {
          const runs = store.runs.list()
          host.stdout.write(options.json ? jsonLine({ runs }) : listText(runs))
        } else {
          const run = store.runs.get(Number(id))
          host.stdout.write(options.json ? jsonLine(run) : runText(run, options))
        }
      } finally {
        store.close()
      }
    })
}

function listText(runs: RunSummary[]): string {
  if (runs.length === 0) return 'No runs yet. Add --project to a command to store its run.\n'
  const rows = runs.map(({ id, startedAt, seconds, device, model, title }) => {
    const started = startedAt.slice(0, 16).replace('T', ' ')
    return [String(id), started, duration(seconds), device, model, title]
  })
  return `${table(['>id', 'started (UTC)', '>took', 'device', 'model', 'run'], rows)}\n`
}
