import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Host } from '../host'
import { example, plainCommand } from '../options'
import { outputPath } from '../paths'
import { loadProjectClass } from '../project-access'
import { jsonLine, printable } from '../text/printable'

export function addProject(program: Command, host: Host): void {
  const examples = [
    'project pack --project study --out study.lensbench',
    'project unpack study.lensbench --project study',
  ]
  const parent = program
    .command('project')
    .description('Pack a project into one file, or unpack one')
    .addHelpText('after', example(...examples))
  const tell = (out: string, json?: boolean) =>
    host.stdout.write(json ? jsonLine({ out }) : `Wrote ${printable(out)}\n`)

  plainCommand(parent.command('pack'), 'Write a project as one file, without its model and its deleted runs')
    .requiredOption('--project <folder>', 'the project')
    .requiredOption('--out <file>', 'the file to write')
    .addHelpText('after', example(examples[0]!))
    .action(async (options: { project: string; out: string; json?: boolean }) => {
      const out = outputPath(options.out, host.cwd)
      const project = (await loadProjectClass()).open(resolve(host.cwd, options.project))
      await project.pack(out).finally(() => project.store.close())
      tell(out, options.json)
    })

  plainCommand(parent.command('unpack'), 'Make a project of a packed file')
    .argument('<file>', 'the packed project')
    .requiredOption('--project <folder>', 'a new or an empty folder')
    .addHelpText('after', example(examples[1]!))
    .action(async (file: string, options: { project: string; json?: boolean }) => {
      const folder = resolve(host.cwd, options.project)
      await (await loadProjectClass()).unpack(resolve(host.cwd, file), folder)
      tell(folder, options.json)
    })
}
