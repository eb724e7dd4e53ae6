import { resolve } from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import { compareRequestSchema } from '@shared/requests'
import { execute } from '../execute'
import type { Host } from '../host'
import { example, numberOption, randomOption, runCommand } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'

export function addCompare(program: Command, host: Host): void {
  const { draws, margin } = compareRequestSchema.shape
  runCommand(program.command('compare'), 'Test whether a fitted lens shows anything that the logit lens does not', [
    ...promptOptions(),
    new Option('--transport <file...>', 'fitted transports').makeOptionMandatory(),
    new Option('--layers <first-last>', 'the band to search (default: every layer that all lanes have)').argParser(
      band,
    ),
    randomOption(),
    numberOption('--draws <n>', 'Random-J draws for each transport', draws),
    numberOption('--margin <bits>', 'a contrast inside ± this is "comparable"', margin),
  ])
    .addHelpText('after', example('compare --model openai-community/gpt2 --tasks ioi --transport gpt2.safetensors'))
    .action((options: PromptOptions & { transport: string[] }) =>
      execute(host, options, async () => {
        const transports = options.transport.map((path) => resolve(host.cwd, path))
        return (await promptSets(options, host)).map((prompts) => ({ kind: 'compare', prompts, transports }))
      }),
    )
}

function band(text: string): [number, number] {
  const [, first, last = first] = /^(\d{1,6})(?:-(\d{1,6}))?$/.exec(text) ?? []
  if (!first || Number(first) > Number(last)) {
    throw new InvalidArgumentError('Give the first and the last layer, as in 3-8, or one layer.')
  }
  return [Number(first), Number(last)]
}
