import { resolve } from 'node:path'
import { Option, type Command } from 'commander'
import { z } from 'zod'
import { exportTypes, type ExportType, type TransportInfo } from '@shared/transports'
import type { Host } from '../host'
import { example, numberOption, plainCommand } from '../options'
import { outputPath } from '../paths'
import { withProgress } from '../progress'
import { jsonLine, printable, printableLines } from '../text/printable'
import { convergenceText, layerTable } from './fit-text'
import { transportFiles, transportSource } from './source'

const anyFormat = 'a file of ours, a jacobian-lens .pt file, a tuned-lens folder, or hf://owner/repository/path'

function describe({ kind, hash, model, fit, origin }: TransportInfo): string {
  const lines = [
    `Kind: ${kind}`,
    `SHA-256: ${hash}`,
    model ? `Model: ${model.source}, fingerprint ${model.fingerprint}` : 'Model: unverified',
    fit && `Corpus: ${fit.corpus.name}, ${fit.sequences} used and ${fit.skipped} too short`,
    fit && `Tokens: ${fit.tokens}, skipping the first ${fit.skipFirst}, ${fit.bos ? 'with' : 'without'} BOS`,
    fit?.shard && `Shard: ${fit.shard.index} of ${fit.shard.count}`,
    origin && `Imported from ${origin.format}: ${origin.name}`,
  ]
  return lines.flatMap((line) => (line ? [printable(line)] : [])).join('\n')
}

function addShow(parent: Command, host: Host): void {
  plainCommand(parent.command('show'), 'Print how a transport was fitted, and its figures by layer')
    .argument('<transport>', anyFormat)
    .option('--against <transport>', 'also compare it with this one')
    .addOption(numberOption('--singular-values <layer>', "also give this layer's singular values", z.int().min(0)))
    .addHelpText('after', example('transport show jacobian.safetensors --against tuned.safetensors'))
    .action(async (name: string, options: { against?: string; singularValues?: number; json?: boolean }) => {
      const { against, singularValues: layer } = options
      const sources = [name, ...(against === undefined ? [] : [against])].map((own) => transportSource(own, host.cwd))
      const [path, other] = (await transportFiles(host, sources)) as [string, string?]
      const found = await withProgress(host, async (work) => ({
        ...(await host.engine.call('measureTransport', { path }, work)),
        similarity: other === undefined ? null : await host.engine.call('compareTransports', { path, other }, work),
        singularValues: layer === undefined ? null : await host.engine.call('singularValues', { path, layer }, work),
      }))
      if (options.json) return void host.stdout.write(jsonLine(found))

      const { transport, layers, similarity, singularValues } = found
      const blocks = [
        describe(transport),
        layerTable(layers, { identityDistance: '‖M − I‖/√d', norm: '‖M‖/√d', identityPart: 'tr(M)/d' }),
        ...(transport.fit ? convergenceText(transport.fit) : []),
        similarity &&
          `Against ${printable(against!)}\n${layerTable(similarity, {
            cosine: 'cosine',
            cosineWithoutIdentity: 'without identity',
            relativeDifference: 'relative difference',
          })}`,
        singularValues &&
          `Singular values at layer ${layer}\n${singularValues.map((value) => value.toPrecision(4)).join(' ')}`,
      ]
      host.stdout.write(printableLines(`${blocks.filter(Boolean).join('\n\n')}\n`))
    })
}

function addImport(parent: Command, host: Host): void {
  plainCommand(parent.command('import'), "Save another tool's lens in our format. --transport also takes it as it is")
    .argument('<transport>', anyFormat)
    .requiredOption('--out <file>', 'the safetensors file to write')
    .addHelpText('after', example('transport import lens.pt --out lens.safetensors'))
    .action(async (name: string, options: { out: string; json?: boolean }) => {
      const out = outputPath(options.out, host.cwd)
      const [path] = (await transportFiles(host, [transportSource(name, host.cwd)])) as [string]
      const transport = await host.engine.call('copyTransport', { path, out })
      host.stdout.write(options.json ? jsonLine({ out, transport }) : `Wrote ${printable(out)}\n`)
    })
}

function addExport(parent: Command, host: Host): void {
  plainCommand(parent.command('export'), 'Write a Jacobian for jacobian-lens, or a tuned lens for tuned-lens')
    .argument('<transport>', anyFormat)
    .requiredOption('--out <path>', 'a .pt file for a Jacobian, or a folder for a tuned lens')
    .addOption(new Option('--type <name>', 'how to store the numbers').choices(exportTypes).default(exportTypes[0]))
    .addHelpText('after', example('transport export jacobian.safetensors --out lens.pt'))
    .action(async (name: string, options: { out: string; type: ExportType; json?: boolean }) => {
      const out = resolve(host.cwd, options.out)
      const [path] = (await transportFiles(host, [transportSource(name, host.cwd)])) as [string]
      const format = await host.engine.call('exportTransport', { path, out, type: options.type })
      host.stdout.write(options.json ? jsonLine({ out, format }) : `Wrote ${printable(out)} for ${format}\n`)
    })
}

export function addTransport(program: Command, host: Host): void {
  const parent = program
    .command('transport')
    .description('Inspect, import or export a transport. It needs no model')
    .addHelpText('after', example('transport show jacobian.safetensors'))
  for (const add of [addShow, addImport, addExport]) add(parent, host)
}
