import { Option, type Command } from 'commander'
import { recoverRequestSchema } from '@shared/requests'
import type { Run } from '@shared/runs'
import { execute } from '../execute'
import type { Host } from '../host'
import { example, numberOption, runCommand } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'
import { ablationOption, builtInNames, findCircuit } from './circuit-options'
import { tasksText } from './recover-text'

type Options = PromptOptions & { circuit: string[]; leaveOutUnfit?: boolean }

const circuitOption = () =>
  new Option('--circuit <name|file...>', `circuit files, ours or MIB's, or: ${builtInNames}`).makeOptionMandatory()

const circuitsIn = ({ circuit }: Options, { cwd }: Host) => Promise.all(circuit.map((name) => findCircuit(name, cwd)))

export function addRecover(program: Command, host: Host): void {
  runCommand(program.command('recover'), "Rank circuits by how much of the model's logit difference they recover", [
    ...promptOptions(),
    circuitOption(),
    ablationOption(),
    numberOption(
      '--random-circuits <n>',
      'random circuits to match each listed one',
      recoverRequestSchema.shape.randomCircuits,
    ),
    new Option(
      '--leave-out-unfit',
      'skip a circuit that these prompts or this ablation cannot score, as several tasks do',
    ),
  ])
    .addHelpText('after', example('recover --model openai-community/gpt2 --tasks ioi --circuit ioi ioi-naive'))
    .action(async (options: Options) => {
      const runs: Run<'recover'>[] = []
      const parts = async () => {
        const circuits = await circuitsIn(options, host)
        const sets = await promptSets(options, host)
        // Each task has labels of its own, so one task's circuit need not fit another.
        return sets.map((prompts) => ({
          kind: 'recover' as const,
          prompts,
          circuits,
          leaveOutUnfit: options.leaveOutUnfit ?? sets.length > 1,
        }))
      }
      await execute(host, options, parts, (run) => runs.push(run as Run<'recover'>))
      const boards = runs.map(({ request, result }) => ({ task: request.prompts.name, result }))
      if (boards.length > 1 && !options.json) host.stdout.write(`\n${tasksText(boards)}`)
    })
}

export function addAblate(program: Command, host: Host): void {
  runCommand(program.command('ablate'), "Measure what is lost without a circuit, and what each node's removal costs", [
    ...promptOptions(),
    circuitOption(),
    ablationOption(),
  ])
    .addHelpText('after', example('ablate --model openai-community/gpt2 --tasks ioi --circuit ioi --ablation mean'))
    .action(async (options: Options) => {
      await execute(host, options, async () => {
        const circuits = await circuitsIn(options, host)
        const sets = await promptSets(options, host)
        return sets.flatMap((prompts) => circuits.map((circuit) => ({ kind: 'ablate', prompts, circuit })))
      })
    })
}
