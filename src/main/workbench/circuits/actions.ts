import type { Circuit, CircuitFormat } from '@shared/circuits'
import { InputError } from '@shared/failure'
import { attentionRequestSchema, runRequestSchema, type RunKind } from '@shared/requests'
import type { CircuitDifference, ResultOf } from '@shared/results'
import type { Run } from '@shared/runs'
import type { Glance } from '@shared/window/circuits'
import type { Bench } from '../bench'
import { LatestOnly } from '../lenses/latest-only'
import { keepCircuit } from './holdings'
import { saveCircuit } from './save-circuit'

/** What the circuit views do beside queueing runs. */
export class CircuitActions {
  private readonly live = { check: new LatestOnly(), preview: new LatestOnly(), attention: new LatestOnly() }

  constructor(private readonly bench: Bench) {}

  /** Returns the circuit's id. The published circuits are always there. */
  keep(circuit: Circuit): string {
    return this.bench.changed(keepCircuit(this.bench.project.store, circuit))
  }

  /** The runs that used it keep their own copies. */
  remove(id: string): void {
    this.bench.changed(this.bench.project.store.circuits.remove(id))
  }

  /** @param run the discovery that found it, which has a score for every edge */
  save(circuit: Circuit, path: string, format: CircuitFormat, run?: number): Promise<void> {
    const found = run === undefined ? null : this.stored('discover', run)
    const model = found?.request.model ?? this.bench.project.model().source
    return saveCircuit(this.bench.engine, circuit, { path, format, model, edgeScores: found?.result.edgeScores })
  }

  /** A run that is not stored and does not wait for jobs. One that a newer one overtakes ends as cancelled. */
  glance<Kind extends Glance['kind']>(order: Glance & { kind: Kind }): Promise<ResultOf<Kind>> {
    const { engine, project } = this.bench
    return this.live[order.kind].run(async () => {
      const { device, bos } = project.store.settings.get()
      const whole = project.store.promptSets.get(order.prompts)
      const prompts = { ...whole, rows: whole.rows.slice(0, order.rows) }
      const request = runRequestSchema.parse({ ...order, prompts, model: project.model().source, device, bos })
      return (await engine.call(request.kind, request)) as unknown as ResultOf<Kind>
    })
  }

  attention({ run, ...head }: { run: number; layer: number; head: number; row?: number }) {
    const { engine, project } = this.bench
    const { device } = project.store.settings.get()
    const request = attentionRequestSchema.parse({
      ...project.store.runs.get(run).request,
      ...head,
      kind: 'attention',
      device,
    })
    return this.live.attention.run(() => engine.call('attention', request))
  }

  compare(run: number, names: [string, string]): Promise<CircuitDifference> {
    const { request, result } = this.stored('recover', run)
    const [first, second] = names.map((name) => result.circuits.find((circuit) => circuit.name === name))
    if (!first || !second)
      throw new InputError(`Run ${run} does not rank both of these circuits. Choose two of its rows.`)
    return this.bench.engine.call('compareCircuits', { prompts: result.prompts, first, second, seed: request.seed })
  }

  private stored<Kind extends RunKind>(kind: Kind, id: number): Run<Kind> {
    const run = this.bench.project.store.runs.get(id)
    if (run.kind !== kind) throw new InputError(`Run ${id} is not a ${kind} run. Choose another.`)
    return run as unknown as Run<Kind>
  }
}
