<script setup lang="ts">
import { computed } from 'vue'
import type { CircuitDifference } from '@shared/results'
import SettingList from '../../components/SettingList.vue'
import { whole } from '../../text/numbers'
import type { Setting } from '../../text/settings'

const { difference } = defineProps<{ difference: CircuitDifference }>()
const members = computed((): Setting[] => {
  const { first, second, sharedNodes, onlyFirst, onlySecond, sharedEdges } = difference
  const listed = (title: string, nodes: string[]): Setting => [`${title} (${nodes.length})`, nodes.join(' ') || 'none']
  return [
    listed('Shared nodes', sharedNodes),
    listed(`Only in ${first}`, onlyFirst),
    listed(`Only in ${second}`, onlySecond),
    ...(sharedEdges ? [['Shared edges', whole(sharedEdges.length)] satisfies Setting] : []),
  ]
})
</script>

<template>
  <section class="stack tight" aria-label="Difference">
    <p>{{ difference.sentence }}</p>
    <SettingList :settings="members" />
  </section>
</template>
