import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { Option, type Command } from 'commander'
import type { Circuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import { recoverRequestSchema } from '@shared/requests'
import { readCircuitFile } from '../../workbench/input-files'
import { publishedCircuits } from '../../workbench/published-circuits'
import { execute } from '../execute'
import type { Host } from '../host'
import { choiceOption, example, numberOption, runCommand } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'

const publishedNames = publishedCircuits.map(({ name }) => name).join(', ')

export function addRecover(program: Command, host: Host): void {
  const { ablation, randomCircuits } = recoverRequestSchema.shape
  runCommand(program.command('recover'), "Rank circuits by how much of the model's logit difference they recover", [
    ...promptOptions(),
    new Option('--circuit <name|file...>', `circuit files, or published ones: ${publishedNames}`).makeOptionMandatory(),
    choiceOption('--ablation <kind>', 'what replaces everything outside a circuit', ablation),
    numberOption('--random-circuits <n>', 'random circuits to match each listed one', randomCircuits),
  ])
    .addHelpText('after', example('recover --model openai-community/gpt2 --tasks ioi --circuit ioi ioi-naive'))
    .action((options: PromptOptions & { circuit: string[] }) =>
      execute(host, options, async () => {
        const circuits = await Promise.all(options.circuit.map((name) => findCircuit(name, host.cwd)))
        return (await promptSets(options, host)).map((prompts) => ({ kind: 'recover', prompts, circuits }))
      }),
    )
}

/** A published name means the same in every folder. `./ioi` reaches a file of that name. */
async function findCircuit(name: string, cwd: string): Promise<Circuit> {
  const published = publishedCircuits.find((circuit) => circuit.name === name)
  if (published) return published
  const path = resolve(cwd, name)
  if (existsSync(path)) return readCircuitFile(path)
  throw new InputError(
    `--circuit ${name} is neither a file nor a published circuit. Give a file, or one of: ${publishedNames}.`,
  )
}
