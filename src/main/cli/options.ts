// Options that several commands share. Ranges and defaults come from the request schemas.
import { InvalidArgumentError, Option, type Command } from 'commander'
import type { z } from 'zod'
import { deviceChoiceSchema } from '@shared/devices'
import { lensRequestSchema } from '@shared/requests'

export interface RunOptions {
  model: string
  revision?: string
  project?: string
  json?: boolean
}

export const example = (...lines: string[]) => `\nExample:\n${lines.map((line) => `  lensbench ${line}`).join('\n')}`

export function numberOption(flags: string, description: string, schema: z.ZodType<number>): Option {
  return new Option(flags, description).default(schema.safeParse(undefined).data).argParser((text) => {
    const value = text.trim() === '' ? NaN : Number(text)
    if (!Number.isFinite(value)) throw new InvalidArgumentError('Give a number.')
    const { error } = schema.safeParse(value)
    if (error) throw new InvalidArgumentError(`${error.issues[0]!.message}.`)
    return value
  })
}

export function choiceOption(flags: string, description: string, schema: z.ZodDefault<z.ZodEnum>): Option {
  return new Option(flags, description).choices(schema.unwrap().options.map(String)).default(schema.parse(undefined))
}

const jsonOption = () => new Option('--json', 'print one line of JSON')

export const revisionOption = () => new Option('--revision <name>', 'a branch, tag or commit of a hub model')

export const randomOption = () =>
  choiceOption('--random <family>', 'how Random-J maps are drawn', lensRequestSchema.shape.random)

export const gridOption = () => new Option('--grid', "also print a lens's top token at every position")

const settingOptions = () => [
  new Option('--device <name>', 'where the model runs').choices(deviceChoiceSchema.options).default('auto'),
  new Option('--no-bos', 'do not put the beginning-of-sequence token first'),
  numberOption('--seed <n>', 'seeds every random choice', lensRequestSchema.shape.seed),
]

/** Set up a command that runs a model. Its own options come first in its help. */
export function runCommand(command: Command, description: string, own: Option[]): Command {
  command.description(description).requiredOption('--model <id|folder>', 'a Hugging Face id, or a folder')
  const project = new Option('--project <folder>', 'store the run in this project, creating it if need be')
  for (const option of [...own, revisionOption(), ...settingOptions(), project, jsonOption()]) command.addOption(option)
  return command
}

/** Set up a command that runs no model. It still accepts the settings, so a script can pass the same ones everywhere. */
export function plainCommand(command: Command, description: string): Command {
  command.description(description).addOption(jsonOption())
  for (const option of settingOptions()) command.addOption(option.hideHelp())
  return command
}
