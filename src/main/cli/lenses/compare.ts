import { Option, type Command } from 'commander'
import { parsePositions, protocolSettingsSchema } from '@shared/protocols'
import { execute } from '../execute'
import type { Host } from '../host'
import { choiceOption, example, numberOption, randomOption, runCommand } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'
import { transportSource } from '../transports/source'
import { layersOption, positionsOption } from './layer-options'

export function addCompare(program: Command, host: Host): void {
  const { search, searchLayer, summary, draws, margin } = protocolSettingsSchema.shape
  runCommand(program.command('compare'), 'Test whether a fitted lens shows anything that the logit lens does not', [
    ...promptOptions(),
    new Option('--transport <file...>', 'fitted transports').makeOptionMandatory(),
    layersOption('the band to search (default: every layer that all lanes have)'),
    positionsOption('last (the default), all, or labels from the rows'),
    choiceOption('--search <rule>', "how a prompt's cells give its one rank", search),
    numberOption('--search-layer <layer>', 'the layer that one-layer reads', searchLayer.unwrap().unwrap()),
    choiceOption('--summary <name>', "how the prompts' gains are summed up", summary),
    randomOption(),
    numberOption('--draws <n>', 'Random-J draws for each transport', draws),
    numberOption('--margin <bits>', 'a contrast inside ± this is "comparable"', margin),
  ])
    .addHelpText(
      'after',
      example('compare --model openai-community/gpt2 --prompts two-step-facts --transport gpt2.safetensors'),
    )
    .action((options: PromptOptions & { transport: string[]; positions?: string[] }) =>
      execute(host, options, async () => {
        const transports = options.transport.map((name) => transportSource(name, host.cwd))
        const positions = parsePositions(options.positions)
        return (await promptSets(options, host)).map((prompts) => ({ kind: 'compare', prompts, transports, positions }))
      }),
    )
}
