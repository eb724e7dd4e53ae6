import { Command, CommanderError } from 'commander'
import { toFailure } from '@shared/failure'
import { version } from '../workbench/version'
import { circuitCommands } from './circuits'
import { addDevices } from './commands/devices'
import { addModels } from './commands/models'
import { addProject } from './commands/project'
import { addReport } from './commands/report'
import { addRerun } from './commands/rerun'
import { addRuns } from './commands/runs'
import type { Host } from './host'
import { lensCommands } from './lenses'
import { example } from './options'
import { printableLines } from './text/printable'
import { transportCommands } from './transports'

const commands = [
  ...lensCommands,
  ...transportCommands,
  ...circuitCommands,
  addRuns,
  addRerun,
  addReport,
  addProject,
  addModels,
  addDevices,
]

const exitCodes = { success: 0, badInput: 2, other: 1 }

export async function runCommandLine(args: string[], host: Host): Promise<number> {
  const program = new Command('lensbench')
    .description('Compare lenses and rank circuits in language models. With no arguments, it opens the window.')
    .version(version)
    // Otherwise a prompt that starts with -V would ask for the version.
    .enablePositionalOptions()
    .addHelpText('after', example('lens --model openai-community/gpt2 --prompt "The capital of France is"'))
    .showHelpAfterError('Add --help to see the options and an example.')
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
      outputError: (text, write) => write(printableLines(text.replace(/^error:/, 'lensbench:'))),
    })
    .exitOverride()
  for (const add of commands) add(program, host)

  try {
    await program.parseAsync(args, { from: 'user' })
    return exitCodes.success
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? exitCodes.success : exitCodes.badInput
    const { kind, message, stack } = toFailure(error)
    const detail = process.env.LENSBENCH_DEBUG && stack ? stack : message
    host.stderr.write(`lensbench: ${printableLines(detail)}\n`)
    return kind === 'input' ? exitCodes.badInput : exitCodes.other
  }
}
