<script setup lang="ts">
import { computed, ref } from 'vue'
import { edgePattern } from '@shared/circuits'
import { useDraft } from '../../stores/draft'

const { edges } = defineProps<{ edges: string[] }>()
const draft = useDraft()
const mostListed = 200
const typed = ref('')
const text = computed(() => typed.value.trim())
const matching = computed(() => edges.filter((edge) => edge.includes(text.value)))
const isNew = computed(() => edgePattern.test(text.value) && !edges.includes(text.value))
const add = () => isNew.value && draft.change({ edges: [text.value, ...edges] })
</script>

<template>
  <form class="stack tight" aria-label="Edges" @submit.prevent="add">
    <div class="row">
      <input
        v-model="typed"
        class="grow"
        aria-label="Find or add an edge"
        placeholder="Find, or add: a5.h5->a8.h6<v>"
        spellcheck="false"
      />
      <button :disabled="!isNew">Add edge</button>
    </div>
    <ul>
      <li v-for="edge in matching.slice(0, mostListed)" :key="edge" class="row">
        <code class="grow">{{ edge }}</code>
        <span class="muted number">{{ draft.circuit.scores?.[edge]?.toPrecision(2) }}</span>
        <button
          type="button"
          class="link"
          :aria-label="`Remove ${edge}`"
          @click="draft.change({ edges: edges.filter((other) => other !== edge) })"
        >
          Remove
        </button>
      </li>
      <li v-if="matching.length > mostListed" class="muted">and {{ matching.length - mostListed }} more</li>
    </ul>
  </form>
</template>

<style scoped>
ul {
  max-height: 130px;
  overflow: auto;
}

code {
  font-variant-ligatures: none;
}
</style>
