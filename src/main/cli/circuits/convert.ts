import { resolve } from 'node:path'
import { Option, type Command } from 'commander'
import { circuitSize, helpfulSigns, signed, type CircuitFormat, type HelpfulSign } from '@shared/circuits'
import { InputError } from '@shared/failure'
import { saveCircuit } from '../../workbench/circuits/save-circuit'
import type { Host } from '../host'
import { modelSource } from '../model-source'
import { example, plainCommand } from '../options'
import { jsonLine, printable } from '../text/printable'
import { builtInNames, formatOption, openCircuit } from './circuit-options'

interface Options {
  out: string
  format: CircuitFormat
  helpful?: HelpfulSign
  model?: string
  json?: boolean
}

export function addCircuit(program: Command, host: Host): void {
  plainCommand(program.command('circuit'), "Save a circuit as Lensbench's JSON or as MIB's")
    .argument('<name|file>', `a circuit file, ours or MIB's, or: ${builtInNames}`)
    .requiredOption('--out <file>', 'where to save it')
    .addOption(formatOption())
    .addOption(new Option('--helpful <sign>', 'the sign that a MIB file gives to helpful scores').choices(helpfulSigns))
    .option('--model <id|folder>', 'the model whose edges a MIB file lists, unless the circuit names it')
    .addHelpText('after', example('circuit from-mib.json --helpful negative --out mine.json'))
    .action(async (name: string, options: Options) => {
      const opened = await openCircuit(name, host.cwd)
      if (opened.unsigned && !options.helpful) {
        throw new InputError(
          `${name} has scores, and tools differ in their sign. Add --helpful positive, or --helpful negative.`,
        )
      }
      const circuit = signed(opened, options.helpful)
      const model = options.model === undefined ? circuit.model : modelSource({ model: options.model }, host.cwd)
      if (options.format === 'mib' && !model)
        throw new InputError("MIB's format lists every edge of a model. Add --model.")
      const out = resolve(host.cwd, options.out)
      await saveCircuit(host.engine, circuit, { path: out, format: options.format, model: model ?? '' })
      const size = circuitSize(circuit)
      const saved = `Saved ${circuit.name}, with ${size} ${circuit.edges ? 'edges' : 'nodes'}, as ${out}`
      host.stdout.write(options.json ? jsonLine({ out, size }) : `${printable(saved)}\n`)
    })
}
