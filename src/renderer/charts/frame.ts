import type { EChartsOption } from 'echarts'
import type { Palette } from './palette'

/** What a builder gives to the screen and to the PDF alike. */
export interface Chart {
  /** What it shows, for those who cannot see it. */
  label: string
  height: number
  option: EChartsOption
}

export function frame({ ink }: Palette): EChartsOption {
  return { animation: false, textStyle: { fontFamily: 'Inter, sans-serif', fontSize: 11, color: ink } }
}

export function axis({ muted, line }: Palette, name = '') {
  return {
    name,
    nameLocation: 'middle',
    nameGap: 26,
    nameTextStyle: { color: muted, fontSize: 11 },
    axisLabel: { color: muted, fontSize: 11, formatter: (tick: number | string) => String(tick).replace(/^-/, '−') },
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: line } },
  } as const
}

/** ECharts reads a returned string as HTML, so the text goes in as an element. */
export function tooltip({ surface, line, ink }: Palette, describe: (dataIndex: number) => string) {
  return {
    confine: true,
    transitionDuration: 0,
    backgroundColor: surface,
    borderColor: line,
    textStyle: { color: ink, fontSize: 12 },
    formatter: (item: { dataIndex: number } | unknown[]) =>
      Object.assign(document.createElement('div'), {
        role: 'tooltip',
        innerText: Array.isArray(item) ? '' : describe(item.dataIndex),
      }),
  }
}
