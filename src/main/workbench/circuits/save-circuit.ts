import type { Circuit, CircuitFormat } from '@shared/circuits'
import { writeCircuitFile } from '../../prompts/circuit-file'
import { toMib } from '../../prompts/mib-circuit'
import type { Engine } from '../engine'

export interface CircuitFile {
  path: string
  format: CircuitFormat
  /** MIB's format lists every edge of a model. */
  model: string
  edgeScores?: number[] | null
}

export async function saveCircuit(engine: Engine, circuit: Circuit, { path, format, model, edgeScores }: CircuitFile) {
  const content = format === 'mib' ? toMib(circuit, await engine.call('graphShape', { model }), edgeScores) : circuit
  writeCircuitFile(path, content)
}
