import { resolve } from 'node:path'
import { Argument, InvalidArgumentError, Option, type Command } from 'commander'
import { InputError } from '@shared/failure'
import { fitRequestSchema } from '@shared/requests'
import { fitOrderSchema } from '@shared/window/transports'
import { readCorpus } from '../../workbench/input-files'
import { execute } from '../execute'
import type { Host } from '../host'
import { example, numberOption, runCommand, type RunOptions } from '../options'
import { outputPath } from '../paths'

interface FitOptions extends RunOptions {
  corpus?: string
  extend?: string
  sequences: number
  out: string
}

function parseShard(text: string) {
  const [index, count] = /^([1-9]\d*)\/([1-9]\d*)$/.exec(text)?.slice(1).map(Number) ?? []
  if (index === undefined) throw new InvalidArgumentError('Write I/N, such as 2/8, with I counted from 1.')
  return { index, count }
}

export function addFit(program: Command, host: Host): void {
  const { transport, tokens, skipFirst, checkpointSeconds, stopAt, epochs, learningRate } = fitRequestSchema.shape
  const examples = [
    'fit jacobian --model openai-community/gpt2 --sequences 20 --out jacobian.safetensors',
    'fit tuned --model openai-community/gpt2 --out tuned.safetensors',
  ]
  runCommand(program.command('fit'), 'Fit a transport on a corpus. The same command resumes a fit that was stopped', [
    new Option('--out <file>', 'the safetensors file to write').makeOptionMandatory(),
    new Option('--corpus <file>', 'JSON Lines with "text", or one sequence a line (default: the built-in corpus)'),
    numberOption('--sequences <n>', 'take this many, from the start', fitOrderSchema.shape.sequences),
    numberOption('--tokens <n>', 'cut each sequence to this length', tokens),
    numberOption('--skip-first <n>', 'leave out this many early positions', skipFirst),
    numberOption('--checkpoint-seconds <n>', 'save at least this often; 0 is after every sequence', checkpointSeconds),
    new Option('--extend <file>', 'jacobian: carry on from a finished fit on fewer sequences'),
    numberOption('--stop-at <difference>', 'jacobian: stop once the halves differ by at most this', stopAt.unwrap()),
    new Option('--shard <I/N>', 'jacobian: take only sequences I, I + N, …, for merge to join').argParser(parseShard),
    numberOption('--epochs <n>', 'tuned: passes over the sequences', epochs),
    numberOption('--learning-rate <n>', 'tuned: scales every step', learningRate),
  ])
    .addArgument(new Argument('<transport>', 'the kind of transport').choices(transport.options))
    .addHelpText('after', example(...examples))
    .action((transport: string, options: FitOptions) =>
      execute(host, options, async () => {
        const out = outputPath(options.out, host.cwd)
        const corpusPath = options.corpus === undefined ? null : resolve(host.cwd, options.corpus)
        if (out === corpusPath) throw new InputError(`--out would replace the corpus, ${out}. Give another name.`)
        const extend = options.extend && resolve(host.cwd, options.extend)
        return [{ kind: 'fit', transport, out, extend, corpus: await readCorpus(corpusPath, options.sequences) }]
      }),
    )
}
