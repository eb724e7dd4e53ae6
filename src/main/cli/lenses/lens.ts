import { Option, type Command } from 'commander'
import { lensRequestSchema } from '@shared/requests'
import { execute } from '../execute'
import type { Host } from '../host'
import { example, gridOption, numberOption, randomOption, runCommand, type RunOptions } from '../options'
import { transportSource } from '../transports/source'

export function addLens(program: Command, host: Host): void {
  runCommand(program.command('lens'), "Read one prompt's residual stream through the logit lens and any transports", [
    new Option('--prompt <text>', 'the prompt, exactly as typed').makeOptionMandatory(),
    new Option('--transport <file...>', 'fitted transports, each a lane beside the logit lens'),
    numberOption('--top <k>', 'top tokens for each cell', lensRequestSchema.shape.top),
    new Option('--track <probe...>', 'words to rank; a leading space means that exact token'),
    new Option('--mid', "add a logit lane that reads between each block's attention and its MLP"),
    numberOption(
      '--generate <n>',
      'continue the prompt greedily, and read the new tokens too',
      lensRequestSchema.shape.generate,
    ),
    randomOption(),
    gridOption(),
  ])
    .addHelpText(
      'after',
      example('lens --model openai-community/gpt2 --prompt "The capital of France is" --track Paris'),
    )
    .action((options: RunOptions & { transport?: string[] }) =>
      execute(host, options, async () => [
        { kind: 'lens', transports: options.transport?.map((name) => transportSource(name, host.cwd)) },
      ]),
    )
}
