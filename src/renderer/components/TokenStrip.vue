<script setup lang="ts">
import { computed } from 'vue'
import type { Token } from '@shared/models'
import TokenText from './TokenText.vue'

const { positions = {}, against = null } = defineProps<{
  tokens: Token[]
  /** Label → index. */
  positions?: Record<string, number>
  /** Tokens that differ from these are marked. */
  against?: Token[] | null
}>()
const labels = computed(() => Map.groupBy(Object.keys(positions), (label) => positions[label]))
</script>

<template>
  <span class="strip">
    <span
      v-for="(token, index) in tokens"
      :key="index"
      :class="{ differs: against && against[index]?.id !== token.id }"
    >
      <TokenText :token /><sub v-if="labels.has(index)">{{ labels.get(index)!.join(' ') }}</sub>
    </span>
  </span>
</template>

<style scoped>
.strip {
  display: inline-flex;
  flex-wrap: wrap;
  gap: 2px;
}

.strip > span {
  padding: 0 2px;
  border-radius: 2px;
  background: var(--hover);
  white-space: nowrap;
}

.strip > .differs {
  background: var(--caution-surface);
  box-shadow: inset 0 -1px var(--caution);
}

sub {
  margin-left: 3px;
  color: var(--accent);
  font-size: 9.5px;
  font-weight: 600;
  line-height: 0;
  vertical-align: -1px;
}
</style>
