import type { Command } from 'commander'
import { patchRequestSchema } from '@shared/requests'
import { execute } from '../execute'
import type { Host } from '../host'
import { choiceOption, example, runCommand } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'

export function addPatch(program: Command, host: Host): void {
  const { sites, metric } = patchRequestSchema.shape
  runCommand(program.command('patch'), 'Put each clean activation into the corrupt run, and measure what it restores', [
    ...promptOptions(),
    choiceOption('--sites <kind>', 'what to patch', sites),
    choiceOption('--metric <name>', 'what to measure', metric),
  ])
    .addHelpText('after', example('patch --model openai-community/gpt2 --tasks ioi --count 32 --sites heads'))
    .action((options: PromptOptions) =>
      execute(host, options, async () =>
        (await promptSets(options, host)).map((prompts) => ({ kind: 'patch', prompts })),
      ),
    )
}
