import { resolve } from 'node:path'
import { InvalidArgumentError, type Command } from 'commander'
import { adjustable, optionName, type Changes } from '@shared/request-settings'
import type { RunKind } from '@shared/requests'
import { changedRequest, requireSameModel, sourceOfModel } from '../../workbench/runs/rerun'
import type { Host } from '../host'
import { modelSource } from '../model-source'
import { example, gridOption } from '../options'
import { withProgress } from '../progress'
import { loadProjectClass } from '../project-access'
import type { View } from '../text/figures'
import { jsonLine } from '../text/printable'
import { runText } from '../text/run'
import { runId } from './runs'

interface RerunOptions extends View {
  project: string
  model?: string
  set?: [name: string, text: string][]
  device?: string
  seed?: string
  bos: boolean
  json?: boolean
}

function parseSetting(text: string, earlier: string[][] = []): string[][] {
  const found = /^([^=]+)=(.*)$/s.exec(text)
  if (!found) throw new InvalidArgumentError('Write NAME=VALUE, as in ablation=mean.')
  return [...earlier, found.slice(1)]
}

/** A value that is not of its setting's type stays text, for the request's schema to refuse. */
function changesOf(kind: RunKind, { set = [], device, seed, bos }: RerunOptions): Changes {
  const common = Object.entries({ device, seed, bos: bos ? undefined : 'false' })
  const given = [...common.flatMap(([name, text]) => (text === undefined ? [] : [[name, text] as const])), ...set]
  return Object.fromEntries(
    given.map(([name, text]) => {
      const setting = adjustable(kind).find((own) => optionName(own.name) === name)
      if (setting?.type === 'number' && text.trim() !== '') return [setting.name, Number(text)]
      const isTruth = setting?.type === 'boolean' && ['true', 'false'].includes(text)
      return [setting?.name ?? name, isTruth ? text === 'true' : text]
    }),
  )
}

export function addRerun(program: Command, host: Host): void {
  program
    .command('rerun')
    .description("Repeat a stored run on the project's own copies of its inputs, and store the result")
    .argument('<id>', 'the run')
    .requiredOption('--project <folder>', 'the project')
    .option('--model <id|folder>', "another model (default: the run's, which must not have changed)")
    .option('--set <name=value...>', "change settings, named as the run's own command names them", parseSetting)
    .option('--device <name>', "another device (default: the run's choice)")
    .option('--seed <n>', 'another seed. The prompts stay as they are')
    .option('--no-bos', 'do not put the beginning-of-sequence token first')
    .option('--json', 'print one line of JSON')
    .addOption(gridOption())
    .addHelpText('after', example('rerun 3 --project study --set ablation=mean'))
    .action(async (id: string, options: RerunOptions) => {
      const { runInProject } = await import('../../workbench/run-in-project')
      const project = (await loadProjectClass()).open(resolve(host.cwd, options.project))
      try {
        const earlier = project.store.runs.get(runId(id))
        const other = options.model === undefined ? null : modelSource({ model: options.model }, host.cwd)
        const model = other ?? sourceOfModel(project, earlier)
        const request = changedRequest(earlier, changesOf(earlier.kind, options), { model })
        const run = await withProgress(host, async (work) => {
          if (!other) requireSameModel(earlier, await host.engine.call('describeModel', { model }, work))
          return runInProject(host.engine, project, request, work)
        })
        host.stdout.write(options.json ? jsonLine(run.result) : runText(run, options))
        host.stderr.write(`Stored as run ${run.id}\n`)
      } finally {
        project.store.close()
      }
    })
}
