// A comparison is given by its settings, or by a protocol's file. `compare` and `protocol` take either.
import { dirname, resolve } from 'node:path'
import { Option } from 'commander'
import { InputError } from '@shared/failure'
import { parsePositions, protocolHash, protocolSettingsSchema } from '@shared/protocols'
import { readProtocolFile } from '../../workbench/lenses/protocol-file'
import type { Host } from '../host'
import { choiceOption, numberOption, randomOption } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'
import { transportSource } from '../transports/source'
import { layersOption, positionsOption } from './layer-options'

export interface ProtocolOptions extends PromptOptions {
  protocol?: string
  transport?: string[]
  positions?: string[]
}

export function protocolOptions(): Option[] {
  const { search, searchLayer, summary, draws, margin } = protocolSettingsSchema.shape
  const settings = [
    ...promptOptions(),
    layersOption('the band to search (default: every layer that all lanes have)'),
    positionsOption('last (the default), all, or labels from the rows'),
    choiceOption('--search <rule>', "how a prompt's cells give its one rank", search),
    numberOption('--search-layer <layer>', 'the layer that one-layer reads', searchLayer.unwrap().unwrap()),
    choiceOption('--summary <name>', "how the prompts' gains are summed up", summary),
    randomOption(),
    numberOption('--draws <n>', 'Random-J draws for each transport', draws),
    numberOption('--margin <bits>', 'a contrast inside ± this is "comparable"', margin),
  ]
  const fixed = [...settings.map((option) => option.attributeName()), 'seed', 'bos']
  return [
    new Option('--transport <file...>', "fitted transports (default: the protocol's)"),
    new Option('--protocol <file>', 'take the prompts and every setting from this file').conflicts(fixed),
    ...settings,
  ]
}

/** The parts of a request for each set of prompts. */
export async function comparisonParts(options: ProtocolOptions, host: Host) {
  const required = (transports: string[] = []) => {
    if (transports.length > 0) return options.transport?.map((name) => transportSource(name, host.cwd)) ?? transports
    throw new InputError('A comparison needs a fitted lens. Give --transport FILE.')
  }
  if (options.protocol === undefined) {
    const [transports, positions] = [required(options.transport), parsePositions(options.positions)]
    return (await promptSets(options, host, 'lens')).map((prompts) => ({
      kind: 'compare' as const,
      prompts,
      transports,
      positions,
    }))
  }
  const file = resolve(host.cwd, options.protocol)
  const protocol = await readProtocolFile(file)
  const own = protocol.transports.flatMap(({ path }) =>
    path === undefined ? [] : transportSource(path, dirname(file)),
  )
  const transports = required(options.transport ?? own)
  return [{ ...protocol, kind: 'compare' as const, transports, follows: await protocolHash(protocol) }]
}
