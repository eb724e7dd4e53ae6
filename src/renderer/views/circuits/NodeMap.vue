<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'
import { componentName, componentsOf, nodeName, parseNode } from '@shared/circuits'
import { afterKey } from '../../results/circuits/grid-keys'
import { useDraft } from '../../stores/draft'

const { layers, heads, label } = defineProps<{
  layers: number
  heads: number
  /** Where a click keeps a node. Null is every position. */
  label: string | null
}>()
const draft = useDraft()
const parts = computed(() => [...Array(heads).keys(), 'mlp' as const])

/** Each member's labels, as its cell shows them. */
const marks = computed(() => {
  const { nodes, edges } = draft.circuit
  if (edges) return new Map(componentsOf(draft.circuit).map((name) => [name, '●']))
  const byComponent = [...Map.groupBy(nodes.map(parseNode), componentName)]
  return new Map(byComponent.map(([name, own]) => [name, own.map((node) => node.label ?? 'all').join(' ')]))
})
const rows = computed(() =>
  Array.from({ length: layers }, (_, layer) =>
    parts.value.map((part) => {
      const [name, node] = [componentName({ layer, part }), nodeName({ layer, part, label })]
      const mark = marks.value.get(name)
      const implied = part === 'mlp' && draft.circuit.keepMlps
      const pressed = draft.circuit.edges ? Boolean(mark) : draft.has([node])
      return { name, node, mark, implied, pressed }
    }),
  ),
)

function toggle({ name, node, pressed }: (typeof rows.value)[number][number]) {
  if (draft.circuit.edges) return pressed && draft.drop(name)
  return pressed ? draft.remove([node]) : draft.add([node])
}

const focus = ref({ row: 0, column: 0 })
const table = useTemplateRef('table')
function move(event: KeyboardEvent) {
  const to = afterKey(event, focus.value, layers, parts.value.length)
  if (to) table.value!.querySelectorAll('button')[to.row * parts.value.length + to.column]!.focus()
}
</script>

<template>
  <table ref="table" aria-label="Layers and heads" @keydown="move">
    <thead>
      <tr>
        <th class="side">Layer</th>
        <th v-for="part in parts" :key="part">{{ part === 'mlp' ? 'MLP' : part }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(cells, row) in rows" :key="row">
        <th scope="row" class="side">{{ row }}</th>
        <td v-for="(cell, column) in cells" :key="column">
          <button
            :class="{ member: cell.mark, implied: cell.implied }"
            :aria-label="cell.name"
            :aria-pressed="cell.pressed"
            :title="`${cell.name} ${cell.mark ?? ''}`"
            :tabindex="row === Math.min(focus.row, layers - 1) && column === Math.min(focus.column, heads) ? 0 : -1"
            @focus="focus = { row, column }"
            @click="toggle(cell)"
            @keydown.delete="cell.mark && draft.drop(cell.name)"
          >
            {{ cell.mark }}
          </button>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  table-layout: fixed;
}

th,
td {
  padding: 1px;
  border: 0;
  color: var(--muted);
  font-size: 11px;
  font-weight: 400;
  text-align: center;
}

.side {
  width: 38px;
}

button {
  display: block;
  width: 100%;
  min-height: 23px;
  padding: 0;
  overflow: hidden;
  border-color: transparent;
  border-radius: 2px;
  background: var(--hover);
  font-size: 10px;
  text-overflow: ellipsis;
}

button:hover:enabled {
  border-color: var(--ink);
}

.implied,
.implied:hover:enabled {
  background: var(--selected);
  border-color: var(--edge);
}

button.member,
button.member:hover:enabled {
  background: var(--accent);
  color: var(--surface);
  font-weight: 600;
}

button:focus-visible {
  outline-color: var(--ink);
}
</style>
