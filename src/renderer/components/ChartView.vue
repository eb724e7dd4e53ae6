<script setup lang="ts">
import { HeatmapChart, LineChart, ScatterChart } from 'echarts/charts'
import {
  GridComponent,
  MarkAreaComponent,
  MarkLineComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from 'echarts/components'
import { init, use, type ECharts } from 'echarts/core'
import { SVGRenderer } from 'echarts/renderers'
import { onBeforeUnmount, useTemplateRef, watchPostEffect } from 'vue'
import type { Chart } from '../charts/frame'
import { useSize } from './size'

use([HeatmapChart, LineChart, ScatterChart, SVGRenderer])
use([GridComponent, MarkAreaComponent, MarkLineComponent, TooltipComponent, VisualMapContinuousComponent])

const { chart } = defineProps<{ chart: Chart }>()
const emit = defineEmits<{ pick: [dataIndex: number] }>()
const element = useTemplateRef('element')
const size = useSize(element)
let drawing: ECharts | undefined

watchPostEffect(() => {
  if (!size.width) return
  if (!drawing) {
    drawing = init(element.value, null, { renderer: 'svg' })
    drawing.on('click', ({ dataIndex }) => emit('pick', dataIndex))
  }
  drawing.resize({ width: size.width, height: chart.height })
  drawing.setOption(chart.option, { notMerge: true })
})
onBeforeUnmount(() => drawing?.dispose())
</script>

<template>
  <div ref="element" class="chart" role="img" :aria-label="chart.label" :style="{ height: `${chart.height}px` }" />
</template>

<style scoped>
.chart {
  flex: none;
  contain: inline-size;
}
</style>
