import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import { cellText, clipboardText, columns } from './cells'
import type { Selection } from './selection'
import type { Place, Sheet } from './sheet'

/** What the editor's buttons and keys do to the selected cells. */
export function useCommands(sheet: Sheet, { range, active, select, selectRows }: Selection) {
  const { attempt } = useSession()
  const goTo = (place?: Place) => place && select(place)

  async function paste(text: string) {
    if (text === '') return
    const { from, to } = range.value
    const pasted = await call('readPasted', text)
    if ('rows' in pasted) {
      const row = sheet.rows.value[to.index]!
      const replaced = columns.every(({ field }) => cellText(row, field) === '') ? 1 : 0
      const first = to.index + 1 - replaced
      await sheet.splice(first, replaced, pasted.rows)
      return selectRows(first, first + pasted.rows.length - 1)
    }
    const { cells } = pasted
    if (cells.length <= 1 && (cells[0]?.length ?? 1) === 1) return sheet.fill(range.value, cells[0]?.[0] ?? '')
    await sheet.write(from, cells)
    select({ index: from.index + cells.length - 1, column: from.column + cells[0]!.length - 1 })
    select(from, true)
  }

  return {
    undo: () => sheet.undo().then(goTo),
    redo: () => sheet.redo().then(goTo),
    selectAll: () => selectRows(0, Infinity),
    copy: () => clipboardText(sheet.read(range.value)),
    paste: (text: string) => attempt(() => paste(text)),
    clear: () => attempt(() => sheet.fill(range.value, '')),
    async addRow() {
      const index = active.value.index + 1
      await sheet.splice(index, 0, [{ clean: '' }])
      select({ index, column: 0 })
    },
    async removeRows() {
      const { from, to } = range.value
      await sheet.splice(from.index, to.index - from.index + 1, [])
      select(from)
    },
  }
}
export type Commands = ReturnType<typeof useCommands>
