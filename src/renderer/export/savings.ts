import { chartFormats, tableFormats, type ChartFormat, type TableFormat } from '@shared/window/report'
import { call } from '../bridge'
import type { Palette } from '../charts/palette'
import { readTable } from './table'

/** Whatever matches this can be saved, with no code of its own. */
export const savable = 'main :is(.chart, table:not(.no-export))'

/** A chart's label goes on to list its figures. */
const nameOf = (element: Element) =>
  element.ariaLabel?.split('. ')[0] ?? element.closest('figure')?.querySelector('h3')?.textContent ?? 'Table'

/** The ways to save a chart or a table. */
export function savingsOf(element: HTMLElement, palette: Palette) {
  const name = nameOf(element)
  const isTable = element instanceof HTMLTableElement
  return Object.entries(isTable ? tableFormats : chartFormats).map(([format, title]) => ({
    title,
    label: `Save ${isTable ? 'table' : 'chart'} “${name}” as ${title}…`,
    async save() {
      if (isTable) return call('saveTable', { table: await readTable(element, name), format: format as TableFormat })
      const content = (await import('./picture')).pictureOf(element, format as ChartFormat, palette)
      return call('saveChart', { name, format: format as ChartFormat, content })
    },
  }))
}
