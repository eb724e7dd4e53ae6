import { computed, shallowRef } from 'vue'
import { InputError } from '@shared/failure'
import type { PromptRow } from '@shared/prompts'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import { cellText, columns, withCell } from './cells'
import { needsLabelsMoved, withMovedLabels } from './labels'
import { takingTurns } from './turns'

export interface Place {
  index: number
  column: number
}

/** Both ends are inside. */
export interface Range {
  from: Place
  to: Place
}

type Rows = readonly PromptRow[]
interface Step {
  rows: Rows
  /** Where the change that led here was made. */
  place: Place
}

const mostSteps = 200
const highestNumber = (rows: Rows) => rows.reduce((highest, { row }) => Math.max(highest, row), 0)

/** A set's rows under edit, with undo. Changes wait for each other, since moving a label needs the tokenizer. */
export class Sheet {
  private readonly history
  private readonly inTurn = takingTurns()
  readonly rows = computed((): Rows => this.history.value.done.at(-1)!.rows)
  readonly canUndo = computed((): boolean => this.history.value.done.length > 1)
  readonly canRedo = computed((): boolean => this.history.value.undone.length > 0)

  constructor(
    rows: Rows,
    readonly exact: boolean,
  ) {
    this.history = shallowRef({ done: [{ rows, place: { index: 0, column: 0 } }] as Step[], undone: [] as Step[] })
  }

  settled = () => this.inTurn(() => {})

  /** These two give the place of the change. */
  undo = () =>
    this.inTurn(() => {
      const { done, undone } = this.history.value
      if (done.length > 1) this.history.value = { done: done.slice(0, -1), undone: [...undone, done.at(-1)!] }
      return done.length > 1 ? done.at(-1)!.place : undefined
    })

  redo = () =>
    this.inTurn(() => {
      const { done, undone } = this.history.value
      if (undone.length > 0) this.history.value = { done: [...done, undone.at(-1)!], undone: undone.slice(0, -1) }
      return undone.at(-1)?.place
    })

  /** Typing in one cell is one step. Each text takes the place of the last, and null takes the step back. */
  typeIn(place: Place): (text: string | null) => Promise<void> {
    let start: typeof this.history.value | undefined
    let latest: string | null
    return (text) => {
      latest = text
      return this.inTurn(async () => {
        start ??= this.history.value
        if (text !== latest) return
        const before = start.done.at(-1)!.rows
        const rows = text === null ? before : await this.written(before, place, [[text]])
        this.history.value = start
        this.record(rows, place)
      })
    }
  }

  /** Rows are added as the cells need them. */
  write = (place: Place, cells: string[][]) =>
    this.inTurn(async () => this.record(await this.written(this.rows.value, place, cells), place))

  fill({ from, to }: Range, text: string) {
    const cells = Array<string>(to.column - from.column + 1).fill(text)
    return this.write(from, Array(to.index - from.index + 1).fill(cells))
  }

  read({ from, to }: Range): string[][] {
    const taken = columns.slice(from.column, to.column + 1)
    return this.rows.value.slice(from.index, to.index + 1).map((row) => taken.map(({ field }) => cellText(row, field)))
  }

  /** A row keeps its number for good, so new rows get new ones. A set keeps one row to type in. */
  splice = (index: number, removed: number, added: Omit<PromptRow, 'row'>[]) =>
    this.inTurn(() => {
      const before = this.rows.value
      const first = (removed === before.length ? 0 : highestNumber(before)) + 1
      const numbered = added.map((row, offset) => ({ ...row, row: first + offset }))
      const rows = [...before.slice(0, index), ...numbered, ...before.slice(index + removed)]
      this.record(rows.length > 0 ? rows : [{ row: 1, clean: '' }], { index, column: 0 })
    })

  private record(rows: Rows, place: Place): void {
    if (rows === this.rows.value) return
    this.history.value = { done: [...this.history.value.done.slice(-mostSteps), { rows, place }], undone: [] }
  }

  private async written(before: Rows, { index, column }: Place, cells: string[][]): Promise<Rows> {
    if (cells.some((texts) => texts.slice(columns.length - column).some(Boolean))) {
      throw new InputError('The cells reach past the last column. Paste further left, or copy their header with them.')
    }
    const rows = [...before]
    let number = index + cells.length > before.length ? highestNumber(before) : 0
    const labelled: number[] = []
    let changed = false
    for (const [offset, texts] of cells.entries()) {
      const at = index + offset
      const old = before[at] ?? { row: ++number, clean: '' }
      const fitting = texts.slice(0, columns.length - column)
      const row = fitting.reduce((row, text, right) => withCell(row, columns[column + right]!.field, text), old)
      rows[at] = row
      changed ||= row !== before[at]
      if (needsLabelsMoved(old, row)) labelled.push(at)
    }
    if (labelled.length > 0) {
      const pairs = labelled.flatMap((at) => [before[at]!, rows[at]!])
      const tokens = await call('inspectPrompts', { rows: pairs, exact: this.exact })
      for (const [pair, at] of labelled.entries()) {
        rows[at] = withMovedLabels(rows[at]!, tokens[2 * pair]!, tokens[2 * pair + 1]!, useSession().model?.bos?.id)
      }
    }
    return changed ? rows : before
  }
}
