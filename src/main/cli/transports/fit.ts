import { resolve } from 'node:path'
import { Argument, Option, type Command } from 'commander'
import { InputError } from '@shared/failure'
import { fitOrderSchema } from '@shared/window/lenses'
import { fitRequestSchema } from '@shared/requests'
import { readCorpus } from '../../workbench/input-files'
import { execute } from '../execute'
import type { Host } from '../host'
import { example, numberOption, runCommand, type RunOptions } from '../options'
import { outputPath } from '../paths'

interface FitOptions extends RunOptions {
  corpus?: string
  sequences: number
  out: string
}

export function addFit(program: Command, host: Host): void {
  const { transport, tokens, skipFirst, checkpointSeconds } = fitRequestSchema.shape
  runCommand(program.command('fit'), 'Fit a transport on a corpus. The same command resumes a fit that was stopped', [
    new Option('--out <file>', 'the safetensors file to write').makeOptionMandatory(),
    new Option('--corpus <file>', 'JSON Lines with "text", or one sequence a line (default: the built-in corpus)'),
    numberOption('--sequences <n>', 'take this many, from the start', fitOrderSchema.shape.sequences),
    numberOption('--tokens <n>', 'cut each sequence to this length', tokens),
    numberOption('--skip-first <n>', 'leave out this many early positions', skipFirst),
    numberOption('--checkpoint-seconds <n>', 'save at least this often; 0 is after every sequence', checkpointSeconds),
  ])
    .addArgument(new Argument('<transport>', 'the kind of transport').choices([...transport.values]))
    .addHelpText('after', example('fit jacobian --model openai-community/gpt2 --sequences 20 --out gpt2.safetensors'))
    .action((transport: string, options: FitOptions) =>
      execute(host, options, async () => {
        const out = outputPath(options.out, host.cwd)
        const corpusPath = options.corpus === undefined ? null : resolve(host.cwd, options.corpus)
        if (out === corpusPath) throw new InputError(`--out would replace the corpus, ${out}. Give another name.`)
        return [{ kind: 'fit', transport, out, corpus: await readCorpus(corpusPath, options.sequences) }]
      }),
    )
}
