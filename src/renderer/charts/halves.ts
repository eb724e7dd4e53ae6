import type { JacobianFit } from '@shared/transports'
import { decimal } from '../text/numbers'
import { axis, frame, tooltip, type Chart } from './frame'
import type { Palette } from './palette'

type Halves = NonNullable<JacobianFit['halves']>
const measures = { cosine: 'Cosine of the halves', relativeDifference: 'Relative difference' }

export function halvesChart(halves: Halves, measure: keyof typeof measures, palette: Palette): Chart {
  return {
    label: `${measures[measure]} by layer`,
    height: 200,
    option: {
      ...frame(palette),
      grid: { left: 52, right: 12, top: 10, bottom: 42 },
      tooltip: tooltip(palette, (index) => `Layer ${halves[index]!.layer}: ${decimal(halves[index]![measure], 3)}`),
      xAxis: { ...axis(palette, 'Layer'), type: 'category', data: halves.map(({ layer }) => layer) },
      yAxis: { ...axis(palette, measures[measure]), type: 'value', nameGap: 36 },
      series: {
        type: 'line',
        color: palette.lanes.jacobian,
        symbol: 'circle',
        symbolSize: 7,
        data: halves.map((layer) => layer[measure]),
      },
    },
  }
}
