import { statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { Option, type Command } from 'commander'
import type { CircuitFormat } from '@shared/circuits'
import { InputError } from '@shared/failure'
import { discoverRequestSchema } from '@shared/requests'
import type { Run } from '@shared/runs'
import { saveCircuit } from '../../workbench/circuits/save-circuit'
import { execute } from '../execute'
import type { Host } from '../host'
import { choiceOption, example, numberOption, runCommand } from '../options'
import { promptOptions, promptSets, type PromptOptions } from '../prompt-options'
import { printable } from '../text/printable'
import { ablationOption, formatOption } from './circuit-options'

interface Options extends PromptOptions {
  heldOut?: string
  out?: string
  format: CircuitFormat
}

/** Before the search, so that minutes of work do not end in a refusal. */
function checkDestination(path: string, tasks: number): void {
  if (tasks > 1) throw new InputError('--out holds one circuit. Give one task, or keep several with --project.')
  if (statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) return
  throw new InputError(`--out is in ${dirname(path)}, which is not a folder. Create it first.`)
}

export function addDiscover(program: Command, host: Host): void {
  const { method, metric, size, threshold, randomCircuits } = discoverRequestSchema.shape
  runCommand(program.command('discover'), 'Find a circuit on half of the prompts, and score it on the other half', [
    ...promptOptions(),
    choiceOption('--method <name>', 'top-k and greedy find nodes; the others find edges', method),
    choiceOption('--metric <name>', 'what to go by', metric),
    numberOption(
      '--size <n>',
      'nodes or edges; by default the fewest that come within 10% of the model',
      size.unwrap(),
    ),
    numberOption('--threshold <share>', 'what an edge must be worth to stay, in acdc', threshold),
    ablationOption(),
    new Option('--keep-mlps', 'keep every MLP, and search among the heads'),
    new Option('--held-out <file>', 'score on these prompts, and find on all the others'),
    new Option('--in-sample', 'find and score on all the prompts').conflicts('heldOut'),
    new Option('--no-curves', 'score only the circuit that is found'),
    numberOption('--random-circuits <n>', 'random orders behind the random curve', randomCircuits),
    new Option('--out <file>', 'save the circuit'),
    formatOption(),
  ])
    .addHelpText('after', example('discover --model openai-community/gpt2 --tasks sva --method eap-ig --out sva.json'))
    .action(async (options: Options) => {
      const path = options.out === undefined ? null : resolve(host.cwd, options.out)
      const parts = async () => {
        const sets = await promptSets(options, host)
        if (path) checkDestination(path, sets.length)
        const tasks = options.prompts === undefined ? undefined : options.tasks
        const heldOutOptions = { ...options, prompts: options.heldOut, tasks, split: undefined }
        const [heldOut] = options.heldOut === undefined ? [] : await promptSets(heldOutOptions, host)
        return sets.map((prompts) => ({ kind: 'discover' as const, prompts, heldOut }))
      }
      await execute(host, options, parts, async (run) => {
        if (!path) return
        const { circuit, edgeScores } = (run as Run<'discover'>).result
        await saveCircuit(host.engine, circuit, { path, format: options.format, model: run.request.model, edgeScores })
        host.stderr.write(`Saved the circuit as ${printable(path)}\n`)
      })
    })
}
