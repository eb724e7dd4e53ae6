<script setup lang="ts">
import { computed, nextTick, ref } from 'vue'
import type { ReportPlan } from '@shared/report'
import type { RunSummary } from '@shared/runs'
import PageTurner from '../../components/PageTurner.vue'

const { runs } = defineProps<{ runs: RunSummary[] }>()
const parts = defineModel<ReportPlan['parts']>('parts', { required: true })
const leftOut = defineModel<number[]>('leftOut', { required: true })

const pageSize = 100
const start = ref(0)
const titles = computed(() => new Map(runs.map(({ id, title }) => [id, title])))
const page = computed(() => [...parts.value.entries()].slice(start.value, start.value + pageSize))

// A note keeps its key as it moves, and so its focus.
const noteKeys = new WeakMap<object, symbol>()
const keyOf = (part: ReportPlan['parts'][number]) =>
  typeof part === 'number' ? part : (noteKeys.get(part) ?? noteKeys.set(part, Symbol()).get(part))

function toggle(id: number) {
  leftOut.value = leftOut.value.includes(id) ? leftOut.value.filter((other) => other !== id) : [...leftOut.value, id]
}

async function move(from: number, to: number, { target }: Event) {
  parts.value = parts.value.toSpliced(from, 1).toSpliced(to, 0, parts.value[from]!)
  await nextTick()
  ;(target as HTMLElement).focus()
}
</script>

<template>
  <section class="parts stack tight" aria-label="Parts of the report">
    <div class="row">
      <button @click="((parts = [{ heading: 'Note', text: '' }, ...parts]), (start = 0))">Add a note</button>
      <span class="grow" />
      <button class="link" @click="leftOut = []">All runs</button>
      <button class="link" @click="leftOut = [...titles.keys()]">None</button>
    </div>
    <PageTurner v-model="start" :total="parts.length" :size="pageSize" />
    <ul>
      <li v-for="[place, part] in page" :key="keyOf(part)" class="row">
        <label v-if="typeof part === 'number'" class="run grow">
          <input type="checkbox" :checked="!leftOut.includes(part)" @change="toggle(part)" />
          <span class="muted number">{{ part }}</span><span>{{ titles.get(part) }}</span>
        </label>
        <div v-else class="stack tight grow">
          <input v-model="part.heading" aria-label="Heading of the note" />
          <textarea v-model="part.text" aria-label="Text of the note" rows="4" />
          <button class="link" @click="parts = parts.toSpliced(place, 1)">Remove</button>
        </div>
        <button class="step" aria-label="Move up" :disabled="place === 0" @click="move(place, place - 1, $event)">
          ↑
        </button>
        <button
          class="step"
          aria-label="Move down"
          :disabled="place === parts.length - 1"
          @click="move(place, place + 1, $event)"
        >
          ↓
        </button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
.parts {
  padding: 12px 14px;
  overflow: auto;
}

li {
  align-items: start;
  gap: 3px;
  padding-block: 6px;
  border-bottom: 1px solid var(--line);
}

.run {
  display: grid;
  grid-template-columns: auto minmax(14px, auto) 1fr;
  align-items: baseline;
  gap: 6px;
  overflow-wrap: anywhere;
}

textarea {
  resize: vertical;
}

.step {
  width: 24px;
  min-height: 24px;
  padding: 0;
}
</style>
