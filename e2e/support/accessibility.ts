import axe from 'axe-core'
import { viewGroups, viewsIn } from '../../src/shared/views'

export const viewTitles = ['Project', 'Model', ...viewGroups.flatMap(viewsIn).map(([, title]) => title)]

/** What axe rates serious or critical in the page as it is. */
export async function seriousFindings(page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }))
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id} ×${nodes.length}: ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ''}`)
}
