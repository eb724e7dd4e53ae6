import { computed, shallowRef } from 'vue'
import { columns } from './cells'
import type { Place, Range, Sheet } from './sheet'

const within = (value: number, count: number) => Math.max(0, Math.min(value, count - 1))

/** The active cell, and the block of cells between it and where the selection began. */
export function useSelection({ rows }: Sheet) {
  const ends = shallowRef({ anchor: { index: 0, column: 0 }, focus: { index: 0, column: 0 } })
  const inside = ({ index, column }: Place) => ({
    index: within(index, rows.value.length),
    column: within(column, columns.length),
  })
  const active = computed(() => inside(ends.value.focus))
  const range = computed((): Range => {
    const [one, other] = [inside(ends.value.anchor), active.value]
    const corner = (pick: typeof Math.min) => ({
      index: pick(one.index, other.index),
      column: pick(one.column, other.column),
    })
    return { from: corner(Math.min), to: corner(Math.max) }
  })

  function select(place: Place, extend = false) {
    const focus = inside(place)
    ends.value = { anchor: extend ? ends.value.anchor : focus, focus }
  }
  function selectRows(first: number, last: number) {
    ends.value = { anchor: { index: last, column: columns.length - 1 }, focus: { index: first, column: 0 } }
  }
  function holds(index: number, column: number) {
    const { from, to } = range.value
    return index >= from.index && index <= to.index && column >= from.column && column <= to.column
  }
  return { active, range, select, selectRows, holds }
}
export type Selection = ReturnType<typeof useSelection>

/** Where a key leads from a cell, as in a spreadsheet. */
export function placeAfter({ key, ctrlKey, metaKey }: KeyboardEvent, { index, column }: Place, page: number) {
  const step = ctrlKey || metaKey ? Infinity : 1
  const places: Record<string, Place> = {
    ArrowUp: { index: index - step, column },
    ArrowDown: { index: index + step, column },
    ArrowLeft: { index, column: column - step },
    ArrowRight: { index, column: column + step },
    PageUp: { index: index - page, column },
    PageDown: { index: index + page, column },
    Home: { index: step === 1 ? index : 0, column: 0 },
    End: { index: step === 1 ? index : Infinity, column: Infinity },
  }
  return places[key]
}
