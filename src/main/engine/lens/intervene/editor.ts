// Runs prompts again with  h ← h + s d  at chosen layers and positions, for a unit direction d. With h⁰ the unedited state:
//   add: s = α ‖h⁰‖ / layers        remove: s = (1 − α) d·h⁰ − d·h        swap: s = (1 − 2α) d·h⁰ − d·h
// Remove and swap aim at a value from the unedited run, since a swap repeated at the next layer would undo itself.
import type { Operation } from '@shared/results'
import { Batch, type Row } from '../../model/forward/batch'
import type { Edit } from '../../model/forward/block'
import { pack } from '../../model/forward/packing'
import { pass } from '../../model/forward/pass'
import { trace, type Trace } from '../../model/forward/trace'
import type { Context } from '../../model/model'
import { range } from '../../tensor/shape'
import { concat, constant, type Tensor } from '../../tensor/tensor'
import { lengthOf } from './directions'
import type { Subject } from './subjects'

/** One edited run of one subject. */
export interface Trial {
  subject: number
  direction(layer: number): Float32Array
  /** `[layer][position]`: each edit's s. A trial that has none works them out, and its run fills them in. */
  sizes: number[][]
}

/** How trials without sizes get them. */
export interface Dose {
  operation: Operation
  strength: number
}

const sites = ['residual', 'output', 'key', 'value'] as const

export class Editor {
  private constructor(
    private readonly context: Context,
    readonly subjects: readonly Subject[],
    private readonly layers: readonly number[],
    readonly unedited: Trace<(typeof sites)[number]>,
  ) {}

  static async prepare(context: Context, subjects: readonly Subject[], layers: readonly number[]): Promise<Editor> {
    const sequences = subjects.map(({ clean }) => clean)
    return new Editor(context, subjects, layers, await trace(context, sequences, sites))
  }

  /** `[trials, width]`: the stream leaving the last block, at each trial's last position. */
  async finals(trials: readonly Trial[], dose?: Dose): Promise<Tensor> {
    const { runner } = this.context
    const extentOf = (trial: Trial) => ({
      rows: this.changed(trial).length,
      length: this.subjects[trial.subject]!.clean.length,
    })
    const parts: Tensor[] = []
    for (const batch of pack(this.context, trials, extentOf)) {
      parts.push(await runner.scoped(async () => (await this.run(batch, dose, true)).output))
    }
    return concat(-2, parts)
  }

  /** The stream leaving each block in one trial, or in the first subject's unedited run, at one position. */
  async states(trial: Trial | null, dose?: Dose): Promise<(layer: number, position: number) => Tensor> {
    const kept = trial ? (await this.run([trial], dose, false)).kept : []
    const { layers, starts } = this.unedited
    return (layer, position) =>
      trial && kept[layer]
        ? kept[layer].at(-1)!.gather(-2, [this.changed(trial).indexOf(position)])
        : layers[layer]!.output.gather(-2, [starts[trial?.subject ?? 0]! + position])
  }

  /** Nothing before the first edit can change. */
  private changed({ subject }: Trial): number[] {
    const { edited, clean } = this.subjects[subject]!
    return range(edited[0]!, clean.length)
  }

  private async run(trials: readonly Trial[], dose: Dose | undefined, lastOnly: boolean) {
    const { context, layers, unedited } = this
    const strands = trials.map((trial) => ({
      positions: this.changed(trial),
      cachedAt: unedited.starts[trial.subject]!,
    }))
    const batch = new Batch(context.model.architecture, strands)
    const before = (site: 'residual' | 'output', layer: number, rows: readonly Row[]) =>
      unedited.layers[layer]![site].gather(
        -2,
        rows.map(({ strand, position }) => strands[strand]!.cachedAt + position),
      )

    const made = new Map<number, { sizes: Tensor; rows: readonly Row[] }>()
    const edit: Edit = (site, state, layer, rows) => {
      if (site !== 'output' || !layers.includes(layer)) return state
      const directions = this.directionsAt(trials, layer, rows)
      const given = () => rows.map(({ strand, position }) => trials[strand]!.sizes[layer]![position] ?? 0)
      const sizes = dose
        ? this.sizesFor(dose, directions, state, before('output', layer, rows))
        : constant(given(), [rows.length, 1])
      if (dose) made.set(layer, { sizes, rows })
      return state.add(directions.mul(sizes))
    }
    const firstLayer = layers[0]!
    const result = await pass(context, batch, before('residual', firstLayer, batch.all.rows), {
      firstLayer,
      lastOnly,
      edit,
      cache: (layer) => unedited.layers[layer]!,
      keep: ({ output }, layer) => [
        ...(made.has(layer) ? [made.get(layer)!.sizes] : []),
        ...(lastOnly ? [] : [output]),
      ],
    })
    for (const [layer, { rows }] of made) {
      const [sizes] = await context.runner.read([result.kept[layer]![0]!])
      rows.forEach(({ strand, position }, row) => ((trials[strand]!.sizes[layer] ??= [])[position] = sizes[row]!))
    }
    return result
  }

  /** Zero in the rows that are not edited. */
  private directionsAt(trials: readonly Trial[], layer: number, rows: readonly Row[]): Tensor {
    const { width } = this.context.model.info
    const data = new Float32Array(rows.length * width)
    rows.forEach(({ strand, position }, row) => {
      const trial = trials[strand]!
      if (this.subjects[trial.subject]!.edited.includes(position)) data.set(trial.direction(layer), row * width)
    })
    return constant(data, [rows.length, width])
  }

  private sizesFor({ operation, strength }: Dose, directions: Tensor, state: Tensor, unedited: Tensor): Tensor {
    const times = (factor: number) => constant([factor], [1])
    if (operation === 'add') return lengthOf(unedited).mul(times(strength / this.layers.length))
    const along = (rows: Tensor) => rows.mul(directions).reduce('sum')
    return along(unedited)
      .mul(times(1 - (operation === 'swap' ? 2 : 1) * strength))
      .sub(along(state))
  }
}
