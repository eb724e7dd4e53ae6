import { InvalidArgumentError, Option, type Command } from 'commander'
import { InputError } from '@shared/failure'
import { interveneRequestSchema, parsePlaces } from '@shared/requests'
import { execute } from '../execute'
import type { Host } from '../host'
import { choiceOption, example, numberOption, runCommand } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'
import { transportSource } from '../transports/source'
import { layersOption, positionsOption } from './layer-options'

interface InterveneOptions extends PromptOptions {
  prompt?: string
  transport?: string[]
  positions?: string[]
}

const { shape } = interveneRequestSchema

function numberList(text: string): number[] {
  const { data } = shape.strengths.safeParse(text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part))))
  if (!data) throw new InvalidArgumentError('Give up to 40 numbers from -100 to 100 between commas, as in -1,0.5,2.')
  return data
}

export function addIntervene(program: Command, host: Host): void {
  runCommand(program.command('intervene'), "Add, remove or swap a token's lens direction, beside random directions", [
    new Option('--prompt <text>', 'one prompt, exactly as typed').conflicts(['prompts', 'tasks']),
    ...promptOptions(),
    new Option('--transport <file...>', "fitted transports, each tried beside the logit lens's direction"),
    choiceOption('--operation <name>', 'the edit', shape.operation),
    new Option('--token <word>', "whose direction (default: each row's first probe, or else its answer)"),
    new Option(
      '--swap-with <word>',
      "the other token of a swap (default: each row's distractor, or its control's probe)",
    ),
    layersOption('the blocks whose output is edited (default: the middle third)'),
    positionsOption('last (the default), all, or labels and positions that count BOS'),
    numberOption('--strength <x>', 'the strength that is reported in full', shape.strength),
    new Option('--strengths <x,y,…>', "the curve's other points")
      .argParser(numberList)
      .default(shape.strengths.parse(undefined)),
    numberOption('--draws <n>', 'random directions for each lane', shape.draws),
    new Option('--track <probe...>', 'more words to follow in the output'),
    numberOption('--top <k>', 'top tokens for each output and cell', shape.top),
    numberOption(
      '--example-row <n>',
      'the row whose lanes are shown (default: the first)',
      shape.exampleRow.unwrap().unwrap(),
    ),
  ])
    .addHelpText(
      'after',
      example(
        'intervene --model openai-community/gpt2 --prompt "The Eiffel Tower is in the city of" \\\n    --operation swap --token Paris --swap-with Rome --transport gpt2.safetensors',
      ),
    )
    .action((options: InterveneOptions) =>
      execute(host, options, async () => {
        const { prompt, prompts, tasks, transport = [] } = options
        if ((prompt ?? prompts ?? tasks) === undefined) {
          throw new InputError('There is nothing to edit. Give --prompt TEXT, --prompts FILE or --tasks ioi.')
        }
        const transports = transport.map((name) => transportSource(name, host.cwd))
        const inputs = prompt === undefined ? await promptSets(options, host) : [prompt]
        return inputs.map((input) => ({
          kind: 'intervene',
          input,
          transports,
          positions: parsePlaces(options.positions),
        }))
      }),
    )
}
