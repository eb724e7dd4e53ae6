<script setup lang="ts">
import { computed, ref } from 'vue'
import { mainMeasure } from '@shared/requests'
import type { InterveneResult } from '@shared/results'
import LaneName from '../../components/LaneName.vue'
import PageTurner from '../../components/PageTurner.vue'
import TokenText from '../../components/TokenText.vue'
import { whole } from '../../text/numbers'

const { result } = defineProps<{ result: InterveneResult }>()
const pageSize = 25
const start = ref(0)
const probe = computed(() => mainMeasure(result.operation) - 1)
const page = computed(() =>
  result.rows.slice(start.value, start.value + pageSize).map((row, offset) => ({
    ...row,
    cells: [row.before, ...result.lanes.map(({ outputs }) => outputs[start.value + offset]!)],
  })),
)
</script>

<template>
  <section class="stack tight">
    <div class="row">
      <h3>Each prompt</h3>
      <p class="caption grow">
        The output’s top token, and the rank of {{ probe ? 'the token swapped in' : 'the edited token' }}, at strength
        {{ result.strength }}.
      </p>
      <PageTurner v-model="start" :total="result.rows.length" :size="pageSize" />
    </div>
    <table aria-label="Each prompt">
      <thead>
        <tr>
          <th class="number">Row</th>
          <th>Prompt</th>
          <th>Token</th>
          <th>Before</th>
          <th v-for="lane in result.lanes" :key="lane.name"><LaneName :lane /></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ row, text, token, swapWith, cells } in page" :key="row">
          <td class="number muted">{{ row }}</td>
          <td class="prompt clipped" :title="text">{{ text }}</td>
          <td>
            <TokenText :token /><template v-if="swapWith"> ↔ <TokenText :token="swapWith" /></template>
          </td>
          <td v-for="({ top, tracked }, index) in cells" :key="index">
            <TokenText :token="top[0]!" /> <span class="muted">{{ whole(tracked[probe]!.rank) }}</span>
          </td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
td {
  white-space: nowrap;
}

.prompt {
  width: 100%;
  max-width: 0;
}
</style>
