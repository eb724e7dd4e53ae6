import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { LibraryModel, ModelInfo } from '@shared/models'
import type { Host } from '../host'
import { modelSource } from '../model-source'
import { example, plainCommand, revisionOption } from '../options'
import { withProgress } from '../progress'
import { bytes } from '../text/numbers'
import { jsonLine, printable } from '../text/printable'
import { table } from '../text/table'

export function addModels(program: Command, host: Host): void {
  const examples = ['models', 'models download EleutherAI/pythia-70m --revision step1000']
  const models = program
    .command('models')
    .description('List the models on this machine, or download one')
    .addHelpText('after', example(...examples))

  const list = models.command('list', { isDefault: true })
  plainCommand(list, 'List the Hugging Face cache and your model folders (the default)')
    .option('--folder <folder...>', 'look in these folders too')
    .addHelpText('after', example('models list --folder ~/checkpoints'))
    .action(async ({ folder = [], json }: { folder?: string[]; json?: boolean }) => {
      const { PreferencesFile } = await import('../../workbench/preferences')
      const folders = [...new PreferencesFile().read().modelFolders, ...folder.map((path) => resolve(host.cwd, path))]
      const found = await withProgress(host, (work) => host.engine.call('listModels', { folders }, work))
      host.stdout.write(json ? jsonLine({ models: found }) : listText(found))
    })

  plainCommand(models.command('download'), 'Download a model into the Hugging Face cache, and check it')
    .argument('<id>', 'a Hugging Face id')
    .addOption(revisionOption())
    .addHelpText('after', example(examples[1]!))
    .action(async (id: string, { revision, json }: { revision?: string; json?: boolean }) => {
      const model = modelSource({ model: id, revision }, host.cwd)
      const info = await withProgress(host, (work) => host.engine.call('describeModel', { model }, work))
      host.stdout.write(json ? jsonLine(info) : readyText(info))
    })
}

function listText(models: LibraryModel[]): string {
  if (models.length === 0) return 'No models yet. Try: lensbench models download openai-community/gpt2\n'
  const rows = models.map(({ source, family, diskBytes, memoryBytes, fits, problem }) => [
    source,
    family ?? '',
    bytes(diskBytes),
    memoryBytes === null ? '' : bytes(memoryBytes),
    problem ?? (fits === false ? "Too large for this machine's memory." : ''),
  ])
  return `${table(['model', 'family', '>on disk', '>in memory', ''], rows)}\n`
}

function readyText({ source, family, layers, heads, width, parameters }: ModelInfo): string {
  const size = `${layers} layers of ${heads} heads, width ${width}, ${parameters.toLocaleString('en')} parameters`
  return `${printable(source)} is ready: ${family}, ${size}.\n`
}
