import type { Command } from 'commander'
import { execute } from '../execute'
import type { Host } from '../host'
import { example, runCommand } from '../options'
import { comparisonParts, protocolOptions, type ProtocolOptions } from './protocol-options'

export function addCompare(program: Command, host: Host): void {
  const description = 'Test whether a fitted lens shows anything that the logit lens does not'
  runCommand(program.command('compare'), description, protocolOptions())
    .addHelpText(
      'after',
      example(
        'compare --model openai-community/gpt2 --prompts two-step-facts --transport gpt2.safetensors',
        'compare --model distilbert/distilgpt2 --protocol facts.json --transport distilgpt2.safetensors',
      ),
    )
    .action((options: ProtocolOptions) => execute(host, options, () => comparisonParts(options, host)))
}
