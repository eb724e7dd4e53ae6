import { dirname, relative, resolve, sep } from 'node:path'
import { Option, type Command } from 'commander'
import { InputError } from '@shared/failure'
import { unrecorded, type Protocol, type Standing } from '@shared/protocols'
import { compareRequestSchema } from '@shared/requests'
import { hubPrefix, type TransportInfo } from '@shared/transports'
import { writeProtocolFile } from '../../workbench/lenses/protocol-file'
import { saveProtocol } from '../../workbench/lenses/record'
import type { Host } from '../host'
import { modelSource } from '../model-source'
import { example, runCommand } from '../options'
import { outputPath } from '../paths'
import { withProgress } from '../progress'
import { loadProjectClass } from '../project-access'
import { jsonLine, printable } from '../text/printable'
import { transportFiles } from '../transports/source'
import { comparisonParts, protocolOptions, type ProtocolOptions } from './protocol-options'

async function saveIn(
  folder: string,
  protocol: Protocol,
  hash: string,
  transports: [string, TransportInfo][],
): Promise<Standing> {
  const project = (await loadProjectClass()).openOrCreate(folder)
  try {
    for (const transport of transports) await project.addTransport(...transport)
    return saveProtocol(project.store, protocol, hash)
  } finally {
    project.store.close()
  }
}

/** From the protocol's own file, so that the two can move together. */
const portable = (source: string, out: string) =>
  source.startsWith(hubPrefix) ? source : relative(dirname(out), source).replaceAll(sep, '/')

export function addProtocol(program: Command, host: Host): void {
  const description = "Save a comparison's protocol without running it; with --project, as prespecified"
  runCommand(program.command('protocol'), description, [
    new Option('--out <file>', 'the JSON file to write').makeOptionMandatory(),
    ...protocolOptions(),
  ])
    .addHelpText(
      'after',
      example(
        'protocol --model openai-community/gpt2 --prompts two-step-facts --transport gpt2.safetensors \\\n    --layers 3-8 --out facts.json --project study',
      ),
    )
    .action(async (options: ProtocolOptions & { out: string }) => {
      const out = outputPath(options.out, host.cwd)
      const folder = options.project === undefined ? null : resolve(host.cwd, options.project)
      if (folder) (await loadProjectClass()).checkDestination(folder)
      const [parts, second] = await comparisonParts(options, host)
      if (second) throw new InputError('A protocol holds one set of prompts. Give one task.')

      const [model, transports] = [modelSource(options, host.cwd), await transportFiles(host, parts!.transports)]
      const request = compareRequestSchema.parse({ ...options, ...parts, model, transports })
      const { protocol, hash, infos } = await withProgress(host, (work) =>
        host.engine.call('describeProtocol', request, work),
      )
      const located = protocol.transports.map((own, index) => ({
        ...own,
        path: portable(parts!.transports[index]!, out),
      }))
      writeProtocolFile(out, { ...protocol, transports: located })
      const standing = folder
        ? await saveIn(
            folder,
            protocol,
            hash,
            infos.map((info, index) => [transports[index]!, info]),
          )
        : unrecorded

      const status = `${standing.prespecified ? 'Prespecified' : 'Exploratory'}. ${standing.reason}`
      const note = folder
        ? status
        : 'Only a project can record that it came before the results: add --project for that.'
      host.stdout.write(
        options.json ? jsonLine({ out, hash, ...standing }) : `Wrote protocol ${hash} to ${printable(out)}\n${note}\n`,
      )
    })
}
