import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Host } from '../host'
import { example, plainCommand } from '../options'
import { outputPath } from '../paths'
import { withProgress } from '../progress'
import { loadProjectClass } from '../project-access'
import { jsonLine, printable, printableLines } from '../text/printable'
import { fitText } from './fit-text'

export function addMerge(program: Command, host: Host): void {
  plainCommand(program.command('merge'), 'Join the shards of a Jacobian fit. It needs no model')
    .argument('<files...>', 'every shard that "fit jacobian --shard" wrote')
    .requiredOption('--out <file>', 'the safetensors file to write')
    .option('--project <folder>', 'add the merged transport to this project, creating it if need be')
    .addHelpText('after', example('merge shard-*.safetensors --out jacobian.safetensors'))
    .action(async (files: string[], options: { out: string; project?: string; json?: boolean }) => {
      const folder = options.project === undefined ? null : resolve(host.cwd, options.project)
      if (folder) (await loadProjectClass()).checkDestination(folder)
      const [paths, out] = [files.map((file) => resolve(host.cwd, file)), outputPath(options.out, host.cwd)]
      const result = await withProgress(host, (work) => host.engine.call('mergeShards', { paths, out }, work))
      const blocks = [...fitText(result), result.sentence, ...result.flags.map(({ message }) => `Flag: ${message}`)]
      host.stdout.write(options.json ? jsonLine(result) : printableLines(`${blocks.join('\n\n')}\n`))
      if (!folder) return

      const project = (await loadProjectClass()).openOrCreate(folder)
      await project.addTransport(out, result.transport).finally(() => project.store.close())
      host.stderr.write(`Added to ${printable(folder)}\n`)
    })
}
