// A batch is a flat list of token rows, so that every large product is one 2-D product with no padding in it.
// Only attention sees sequences: gathers lay the rows out as [strand, head, token] and bring them back.
import type { Indices } from '../../tensor/operation'
import { range } from '../../tensor/shape'
import { constant, type Tensor } from '../../tensor/tensor'
import type { Architecture } from '../architecture'

/** The part of one sequence that is to be computed. Its other positions, up to the last, are read from a cached run. */
export interface Strand {
  /** Ascending. */
  positions: readonly number[]
  /** The row of the cached run at which its sequence starts. */
  cachedAt: number
}

export interface Row {
  strand: number
  position: number
}

/** Finite, so that no device computes ∞ − ∞. */
const hidden = -1e30

/** `[strand, head, token]` → a row of `[token rows × sourceHeads, headSize]`. Heads share a source head in groups. */
function byHead(rows: readonly (readonly number[])[], heads: number, sourceHeads: number): Indices {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0)
  const values = new Int32Array(rows.length * heads * width).fill(-1)
  rows.forEach((own, strand) => {
    for (let head = 0; head < heads; head++) {
      const start = (strand * heads + head) * width
      const source = Math.floor((head * sourceHeads) / heads)
      for (let token = 0; token < own.length; token++) values[start + token] = own[token]! * sourceHeads + source
    }
  })
  return { values, shape: [rows.length, heads, width] }
}

/** The rows that a block gives a result for, and how they attend. */
export class Queries {
  readonly rows: Row[]
  /** From `[rows × heads, headSize]` to `[strand, head, query, headSize]`. */
  readonly spread: Indices
  /** And back, to `[rows, heads, headSize]`. */
  readonly collect: Indices
  private readonly masks = new Map<number | null, Tensor>()

  constructor(
    private readonly positions: readonly (readonly number[])[],
    private readonly keyCount: number,
    heads: number,
    /** Which of the batch's rows these are, unless they are all of them. */
    private readonly among?: readonly number[],
  ) {
    this.rows = positions.flatMap((own, strand) => own.map((position) => ({ strand, position })))
    let next = 0
    this.spread = byHead(
      positions.map((own) => own.map(() => next++)),
      heads,
      heads,
    )
    const values = new Int32Array(this.rows.length * heads)
    this.spread.values.forEach((source, place) => {
      if (source >= 0) values[source] = place
    })
    this.collect = { values, shape: [this.rows.length, heads] }
  }

  select(batchRows: Tensor): Tensor {
    return this.among ? batchRows.gather(-2, this.among) : batchRows
  }

  /** `[strand, 1, query, key]`, to add to the scores. */
  mask(window: number | null): Tensor {
    if (!this.masks.has(window)) {
      const queryCount = this.spread.shape[2]!
      const data = new Float32Array(this.positions.length * queryCount * this.keyCount).fill(hidden)
      this.positions.forEach((own, strand) =>
        own.forEach((position, query) => {
          const start = (strand * queryCount + query) * this.keyCount
          data.fill(0, start + Math.max(0, position + 1 - (window ?? Infinity)), start + position + 1)
        }),
      )
      this.masks.set(window, constant(data, [this.positions.length, 1, queryCount, this.keyCount]))
    }
    return this.masks.get(window)!
  }
}

export class Batch {
  readonly all: Queries
  /** Each strand's last row, which is all that the last block needs when only the next token matters. */
  readonly last: Queries
  /** From `[(rows + cached rows) × keyValueHeads, headSize]` to `[strand, head, key, headSize]`. */
  readonly keys: Indices
  readonly readsCache: boolean
  private readonly ungroupedHeads: number | null
  private readonly byHeadCount = new Map<number, Batch>()

  constructor(
    { heads, keyValueHeads }: Pick<Architecture, 'heads' | 'keyValueHeads'>,
    private readonly strands: readonly Strand[],
  ) {
    this.ungroupedHeads = heads === keyValueHeads ? heads : null
    const rowCount = strands.reduce((sum, { positions }) => sum + positions.length, 0)
    let next = 0
    const keyRows = strands.map(({ positions, cachedAt }) => {
      const rows = range(0, positions.at(-1)! + 1).map((position) => rowCount + cachedAt + position)
      for (const position of positions) rows[position] = next++
      return rows
    })
    this.keys = byHead(keyRows, heads, keyValueHeads)
    this.readsCache = strands.some(({ positions }) => positions.length <= positions.at(-1)!)

    const keyCount = this.keys.shape[2]!
    this.all = new Queries(
      strands.map(({ positions }) => positions),
      keyCount,
      heads,
    )
    const lastRows = keyRows.map((rows) => rows.at(-1)!)
    this.last = new Queries(
      strands.map(({ positions }) => positions.slice(-1)),
      keyCount,
      heads,
      lastRows,
    )
  }

  /** The same rows for so many heads, each with keys and values of its own. */
  ungrouped(heads: number): Batch {
    if (heads === this.ungroupedHeads) return this
    if (!this.byHeadCount.has(heads))
      this.byHeadCount.set(heads, new Batch({ heads, keyValueHeads: heads }, this.strands))
    return this.byHeadCount.get(heads)!
  }

  static whole(architecture: Architecture, sequences: readonly (readonly number[])[]): Batch {
    return new Batch(
      architecture,
      sequences.map(({ length }) => ({ positions: range(0, length), cachedAt: 0 })),
    )
  }
}
