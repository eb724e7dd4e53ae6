// A chart drawn again off the screen, on its background and with its legend, which on the page lies outside it.
import type { EChartsOption, LineSeriesOption, SeriesOption } from 'echarts'
import { LegendComponent } from 'echarts/components'
import { getInstanceByDom, init, use } from 'echarts/core'
import { CanvasRenderer } from 'echarts/renderers'
import type { ChartFormat } from '@shared/window/report'
import type { Palette } from '../charts/palette'

use([CanvasRenderer, LegendComponent])

const legendHeight = 26
/** About 300 dots an inch. */
const pixelRatio = 3

function legendOf(chart: HTMLElement): LineSeriesOption[] {
  const candidates = [chart.parentElement, chart.closest('figure')].map((holder) =>
    holder?.querySelector(':scope > .line-legend'),
  )
  return [...(candidates.find(Boolean)?.children ?? [])].map((item) => {
    const { borderTopColor: color, borderTopStyle } = getComputedStyle(item.firstElementChild!)
    const lineStyle = { type: borderTopStyle as 'solid' | 'dashed' }
    return { type: 'line', name: item.textContent.trim(), color, lineStyle, symbol: 'none', data: [] }
  })
}

/** An SVG's text, or a PNG in base 64. */
export function pictureOf(chart: HTMLElement, format: ChartFormat, { surface, ink }: Palette): string {
  const shown = getInstanceByDom(chart)!
  const option = shown.getOption() as EChartsOption & { series: SeriesOption[] }
  const legend = legendOf(chart)
  const top = legend.length > 0 ? legendHeight : 0
  const size = { width: shown.getWidth(), height: shown.getHeight() + top }
  const copy = init(document.createElement('div'), null, { renderer: format === 'svg' ? 'svg' : 'canvas', ...size })
  try {
    copy.setOption({
      ...option,
      backgroundColor: surface,
      grid: [option.grid ?? []].flat().map((grid) => ({ ...grid, top: Number(grid.top) + top })),
      legend: { top: 4, data: legend.map(({ name }) => name), itemWidth: 18, textStyle: { color: ink, fontSize: 11 } },
      series: [...option.series, ...legend],
    })
    return format === 'svg' ? copy.renderToSVGString() : copy.getDataURL({ pixelRatio }).split(',')[1]!
  } finally {
    copy.dispose()
  }
}
