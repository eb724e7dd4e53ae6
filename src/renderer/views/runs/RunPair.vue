<script setup lang="ts">
import { computed } from 'vue'
import type { Run } from '@shared/runs'
import { RunFigures } from '../../results/run-figures'
import RunFindings from '../../results/RunFindings.vue'
import { factsOf } from './run-facts'

const { runs } = defineProps<{ runs: Run[] }>()
const rows = computed(() => {
  const facts = runs.map(factsOf)
  return [...new Set(facts.flatMap((own) => [...own.keys()]))]
    .map((name) => {
      const [first, second] = facts.map((own) => own.get(name))
      return { name, texts: [first?.text, second?.text], differs: first?.content !== second?.content }
    })
    .sort((a, b) => Number(b.differs) - Number(a.differs))
})
</script>

<template>
  <table aria-label="Two runs">
    <thead>
      <tr>
        <th>Setting</th>
        <th v-for="run in runs" :key="run.id">Run {{ run.id }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ name, texts, differs } in rows" :key="name" :class="{ differs }">
        <th scope="row">{{ name }} <span v-if="differs" class="badge caution">differs</span></th>
        <td v-for="(text, side) in texts" :key="side">{{ text ?? '–' }}</td>
      </tr>
    </tbody>
  </table>
  <div class="columns">
    <section v-for="run in runs" :key="run.id" class="stack side" :aria-label="`Result of run ${run.id}`" tabindex="0">
      <h2>Run {{ run.id }}: {{ run.title }}</h2>
      <RunFindings :run />
      <div class="stack figures"><RunFigures :run /></div>
    </section>
  </div>
</template>

<style scoped>
table {
  table-layout: fixed;
  overflow-wrap: anywhere;
}

thead th:first-child {
  width: 170px;
}

:is(th, td) {
  padding-block: 2px;
}

tbody th {
  font-weight: 400;
}

.differs {
  background: var(--caution-surface);
}

.side {
  overflow-x: auto;
}

.figures {
  /* Narrower than this, a chart's labels would leave it no room. */
  min-width: 640px;
}
</style>
