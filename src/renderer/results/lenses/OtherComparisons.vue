<script setup lang="ts">
import type { OtherComparison } from '@shared/results'
import { shortName } from '../../text/names'
import { decimal } from '../../text/numbers'
import { standingTitle, verdictTitles } from './names'

defineProps<{ others: OtherComparison[] }>()
</script>

<template>
  <section class="others stack tight">
    <h3>The project’s other comparisons on these prompts</h3>
    <table aria-label="Other comparisons">
      <thead>
        <tr>
          <th class="number">Run</th>
          <th>Model</th>
          <th>Protocol</th>
          <th class="number">Contrast (bits)</th>
          <th>Verdict</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="other in others" :key="other.id">
          <td class="number">{{ other.id }}</td>
          <td>{{ shortName(other.model) }}</td>
          <td>{{ standingTitle(other) }}</td>
          <td class="number">{{ decimal(other.contrast) }}</td>
          <td>{{ verdictTitles[other.verdict] }}</td>
        </tr>
      </tbody>
    </table>
    <p class="caption">Each shares a prompt with this one. The more were tried, the less one verdict alone shows.</p>
  </section>
</template>

<style scoped>
.document .others {
  margin-top: 14px;
}
</style>
