<script setup lang="ts">
import { computed } from 'vue'
import type { CheckResult } from '@shared/results'
import CaptionedFigure from '../../components/CaptionedFigure.vue'
import { decimal, estimate, percent } from '../../text/numbers'

const { result } = defineProps<{ result: CheckResult }>()
const caption = computed(
  () =>
    'The margin is the best answer’s logit less the strongest distractor’s, and accuracy is how often it is above zero. ' +
    `The probability difference is ${estimate(result.probDiff)} on the clean prompts and ` +
    `${estimate(result.corruptProbDiff)} on the corrupt ones. The top token is an answer on ${percent(result.topIsAnswer, 0)}.`,
)
</script>

<template>
  <CaptionedFigure title="The task, by template" :caption>
    <table aria-label="Templates">
      <thead>
        <tr>
          <th>Template</th>
          <th v-for="title in ['Prompts', 'Margin', 'Corrupt margin', 'Accuracy']" :key="title" class="number">
            {{ title }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ name, count, margin, corruptMargin, accuracy } in result.templates" :key="name">
          <td>{{ name || 'All' }}</td>
          <td class="number">{{ count }}</td>
          <td class="number">{{ decimal(margin) }}</td>
          <td class="number">{{ decimal(corruptMargin) }}</td>
          <td class="number">{{ percent(accuracy, 0) }}</td>
        </tr>
      </tbody>
    </table>
  </CaptionedFigure>
</template>
