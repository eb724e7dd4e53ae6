<script setup lang="ts">
import { computed } from 'vue'
import type { Circuit } from '@shared/circuits'
import type { AblateResult } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { decimal, interval } from '../../text/numbers'
import CircuitDiagram from './CircuitDiagram.vue'
import { shareText } from './names'
import RecoveryBar from './RecoveryBar.vue'
import { rangeOf } from './recovery-columns'

const { result } = defineProps<{ result: AblateResult; circuit: Circuit }>()
const costs = computed(() => result.removals.map(({ cost }) => ({ recovery: cost.value, interval: cost.interval })))
const range = computed(() => rangeOf(costs.value, 0.01))
const caption = computed(
  () =>
    `The whole circuit has R = ${shareText(result.recovery)}. With only the circuit ablated, the model’s logit ` +
    `difference goes from ${decimal(result.fullLogitDiff)} to ${decimal(result.knockout.logitDiff)}: the share lost is ` +
    `${shareText(result.knockout.lost)}. A node that costs less than 0 works against the answer.`,
)
</script>

<template>
  <CaptionedFigure :title="`What each node’s removal from ${result.name} costs`" :caption>
    <table aria-label="Removals">
      <thead>
        <tr>
          <th>Without</th>
          <th class="number">R</th>
          <th class="number">R lost</th>
          <th class="number">95% interval</th>
          <th class="bar" aria-label="R lost, as a bar"><RecoveryBar :range /></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ node, recovery, cost }, index) in result.removals" :key="node">
          <td>
            <code>{{ node }}</code>
          </td>
          <td class="number">{{ decimal(recovery, 3) }}</td>
          <td class="number">{{ decimal(cost.value, 3) }}</td>
          <td class="number muted">{{ interval(cost.interval, 3) }}</td>
          <td class="bar"><RecoveryBar :range :circuit="costs[index]" /></td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
  <CircuitDiagram :circuit />
</template>

<style scoped>
td {
  padding-block: 1px;
}

.bar {
  width: 45%;
}
</style>
