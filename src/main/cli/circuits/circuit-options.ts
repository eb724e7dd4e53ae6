import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { Option } from 'commander'
import { circuitFormats, signed, type Circuit, type OpenedCircuit } from '@shared/circuits'
import { InputError } from '@shared/failure'
import { recoverRequestSchema } from '@shared/requests'
import { readCircuitFile } from '../../workbench/input-files'
import { publishedCircuits } from '../../workbench/published-circuits'
import { choiceOption } from '../options'

export const builtInNames = publishedCircuits.map(({ name }) => name).join(', ')

export const ablationOption = () =>
  choiceOption('--ablation <kind>', 'what replaces whatever is ablated', recoverRequestSchema.shape.ablation)

export const formatOption = () =>
  new Option('--format <name>', "the file's format").choices(circuitFormats).default('lensbench')

/** A built-in name means the same in every folder. `./ioi` reaches a file of that name. */
export async function openCircuit(name: string, cwd: string): Promise<OpenedCircuit> {
  const circuit = publishedCircuits.find((each) => each.name === name)
  if (circuit) return { circuit, unsigned: false }
  const path = resolve(cwd, name)
  if (existsSync(path)) return readCircuitFile(path)
  throw new InputError(
    `--circuit ${name} is neither a file nor a published circuit. Give a file, or one of: ${builtInNames}.`,
  )
}

/** No score enters a circuit's recovery, so scores of unknown sign are dropped. */
export const findCircuit = async (name: string, cwd: string): Promise<Circuit> => signed(await openCircuit(name, cwd))
