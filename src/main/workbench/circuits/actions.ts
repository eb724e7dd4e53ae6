import { readCircuitFile } from '../../prompts/circuit-file'
import type { Bench } from '../bench'

/** What the circuit views do beside queueing runs. */
export class CircuitActions {
  constructor(private readonly bench: Bench) {}

  /** Returns the circuit's id. The published circuits are always there. */
  async add(path: string): Promise<string> {
    const { store } = this.bench.project
    return this.bench.changed(store.circuits.add(await readCircuitFile(path)))
  }
}
