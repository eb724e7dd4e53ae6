<script setup lang="ts">
import { computed, shallowRef, useTemplateRef } from 'vue'
import ErrorNote from '../../components/ErrorNote.vue'
import { counted, whole } from '../../text/numbers'
import { columns } from './cells'
import { useCommands } from './commands'
import PromptGrid from './PromptGrid.vue'
import { useRowChecks } from './row-checks'
import RowDetail from './RowDetail.vue'
import { useSelection } from './selection'
import type { Sheet } from './sheet'

/** Give it a new key with each sheet. */
const { sheet } = defineProps<{ sheet: Sheet; unsaved: boolean }>()
const { rows, canUndo, canRedo } = sheet
const selection = useSelection(sheet)
const { active, range } = selection
const commands = useCommands(sheet, selection)
const span = shallowRef({ first: 0, count: 0 })
const row = computed(() => rows.value[active.value.index]!)
const shown = computed(() => [row.value, ...rows.value.slice(span.value.first, span.value.first + span.value.count)])
const checks = useRowChecks(sheet, () => shown.value)
const { tally, error } = checks
const grid = useTemplateRef('grid')

function inGrid(command: () => unknown) {
  command()
  grid.value!.focus()
}
function nextBad() {
  const { bad } = tally.value
  selection.select({ index: bad.find((index) => index > active.value.index) ?? bad[0]!, column: 0 })
}
</script>

<template>
  <div class="editor stack tight">
    <div class="row">
      <button title="Ctrl+Enter" @click="grid!.addRow()">Add row</button>
      <button title="Ctrl+Delete" @click="inGrid(commands.removeRows)">
        Remove {{ range.to.index > range.from.index ? counted(range.to.index - range.from.index + 1, 'row') : 'row' }}
      </button>
      <button title="Ctrl+Z" :disabled="!canUndo" @click="inGrid(commands.undo)">Undo</button>
      <button title="Ctrl+Shift+Z" :disabled="!canRedo" @click="inGrid(commands.redo)">Redo</button>
      <p class="caption grow clipped">
        {{ columns[active.column]!.hint }} Enter edits; cells paste from a spreadsheet.
      </p>
      <p role="status" aria-label="Rows" class="check muted">
        {{ counted(rows.length, 'row') }}, {{ tally.bad.length ? `${whole(tally.bad.length)} bad` : 'none bad'
        }}{{ tally.unchecked > 1 ? ' so far' : '' }}.
        {{ unsaved ? 'Saving…' : 'Saved.' }}
      </p>
      <button v-if="tally.bad.length" @click="inGrid(nextBad)">Next bad row</button>
    </div>
    <PromptGrid ref="grid" :sheet :selection :checks :commands @show="span = $event" />
    <ErrorNote v-if="error" :message="error" />
    <RowDetail v-else :row :checks />
  </div>
</template>

<style scoped>
.editor {
  flex: 1 0 340px;
  min-height: 0;
}
</style>
