<script setup lang="ts">
import type { RecoverResult, ScoredCircuit } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { decimal } from '../../text/numbers'

defineProps<{ templates: RecoverResult['templates']; circuits: ScoredCircuit[] }>()
</script>

<template>
  <CaptionedFigure
    title="R by template"
    caption="Misses of opposite signs cancel in the overall R, and add up in the gap."
  >
    <table aria-label="By template">
      <thead>
        <tr>
          <th>Template</th>
          <th class="number">Prompts</th>
          <th class="number">Full margin</th>
          <th v-for="{ name } in circuits" :key="name" class="number">{{ name }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(template, index) in templates" :key="template.name">
          <td>{{ template.name || 'All' }}</td>
          <td class="number">{{ template.count }}</td>
          <td class="number">{{ decimal(template.fullLogitDiff) }}</td>
          <td v-for="{ name, byTemplate } in circuits" :key="name" class="number">
            {{ decimal(byTemplate[index]!.recovery) }}
          </td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
</template>
