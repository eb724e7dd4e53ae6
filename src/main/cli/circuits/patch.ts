import { InvalidArgumentError, Option, type Command } from 'commander'
import { patchPlaces, receiverPattern } from '@shared/circuits'
import { attentionRequestSchema, patchRequestSchema } from '@shared/requests'
import type { Host } from '../host'
import { choiceOption, example, numberOption, runCommand } from '../options'
import { promptOptions } from '../prompt-options'
import { onEachSet } from './on-prompts'

function addReceiver(text: string, earlier: string[] = []): string[] {
  if (receiverPattern.test(text)) return [...earlier, text]
  throw new InvalidArgumentError("Write logits, or a head and its input in quotes, as 'a8.h6<v>'.")
}

export function addCheck(program: Command, host: Host): void {
  runCommand(program.command('check'), 'Show whether the model solves a task: its margin and accuracy', promptOptions())
    .addHelpText('after', example('check --model openai-community/gpt2 --tasks ioi sva greater-than induction'))
    .action(onEachSet(host, 'check'))
}

export function addPatch(program: Command, host: Host): void {
  const { sites, metric, direction } = patchRequestSchema.shape
  runCommand(program.command('patch'), 'Put each clean activation into the corrupt run, and measure what it restores', [
    ...promptOptions(),
    choiceOption('--sites <kind>', 'what to patch', sites),
    new Option(
      '--by <places>',
      'all positions at once (the default, but for residual), each one, or each label',
    ).choices(patchPlaces),
    choiceOption('--direction <name>', 'which run gives the activation, and which takes it', direction),
    choiceOption('--metric <name>', 'what to measure', metric),
    new Option(
      '--to <receiver...>',
      "patch only each head's paths to these: logits, or inputs such as 'a8.h6<v>'",
    ).argParser(addReceiver),
  ])
    .addHelpText(
      'after',
      example(
        'patch --model openai-community/gpt2 --tasks ioi sva --count 32 --sites heads',
        "patch --model openai-community/gpt2 --tasks ioi --count 32 --direction corrupt-to-clean --to 'a9.h9<q>' 'a9.h6<q>' 'a10.h0<q>'",
      ),
    )
    .action(onEachSet(host, 'patch'))
}

export function addAttribute(program: Command, host: Host): void {
  runCommand(
    program.command('attribute'),
    'Split the logit difference over the heads and MLPs that write it',
    promptOptions(),
  )
    .addHelpText('after', example('attribute --model openai-community/gpt2 --tasks ioi'))
    .action(onEachSet(host, 'attribute'))
}

export function addAttention(program: Command, host: Host): void {
  const { layer, head, row } = attentionRequestSchema.shape
  runCommand(program.command('attention'), "Show one head's attention on one row", [
    ...promptOptions(),
    numberOption('--layer <n>', "the head's layer", layer).makeOptionMandatory(),
    numberOption('--head <n>', "the head's number", head).makeOptionMandatory(),
    numberOption('--row <n>', 'the row; the first by default', row.unwrap()),
  ])
    .addHelpText('after', example('attention --model openai-community/gpt2 --tasks ioi --layer 9 --head 9'))
    .action(onEachSet(host, 'attention'))
}
