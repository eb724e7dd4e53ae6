<script setup lang="ts">
import { computed, nextTick, onActivated, ref, shallowRef, useId, useTemplateRef, watch } from 'vue'
import { useSize } from '../../components/size'
import CellInput from './CellInput.vue'
import { cellText, columns } from './cells'
import type { Commands } from './commands'
import PromptCell from './PromptCell.vue'
import type { RowChecks } from './row-checks'
import { placeAfter, type Selection } from './selection'
import type { Place, Sheet } from './sheet'

const { sheet, selection, checks, commands } = defineProps<{
  sheet: Sheet
  selection: Selection
  checks: RowChecks
  commands: Commands
}>()
/** Only the rows in view exist in the page. */
const emit = defineEmits<{ show: [span: { first: number; count: number }] }>()
const { rows } = sheet
const { active } = selection

const [rowHeight, headHeight, numberWidth, emptyWidth] = [48, 26, 56, 84]
const scroller = useTemplateRef('scroller')
const grid = useTemplateRef('grid')
const size = useSize(scroller)
const scrolled = ref(0)
const page = computed(() => Math.max(1, Math.floor((size.height - headHeight) / rowHeight)))
const first = computed(() => Math.max(0, Math.floor(scrolled.value / rowHeight) - 2))
const shown = computed(() => rows.value.slice(first.value, first.value + page.value + 6))
// Rows pass by as plain text, and get their tokens once the scrolling pauses.
watch(
  [first, page],
  (_now, _before, onStale) => {
    const pause = setTimeout(() => emit('show', { first: first.value, count: page.value + 6 }), 90)
    onStale(() => clearTimeout(pause))
  },
  { immediate: true },
)
onActivated(() => (scroller.value!.scrollTop = scrolled.value))

const used = computed(() => columns.map(({ field }) => rows.value.some((row) => row[field] !== undefined)).join())
const widths = computed(() =>
  used.value.split(',').map((is, column) => (is === 'true' ? columns[column]!.width : emptyWidth)),
)
const leftOf = (column: number) => widths.value.slice(0, column).reduce((sum, width) => sum + width, numberWidth)
const tracks = computed(() => `${[numberWidth, ...widths.value.slice(0, -1)].join('px ')}px 1fr`)

function reveal({ index, column }: Place) {
  const view = scroller.value!
  const [top, left] = [index * rowHeight, leftOf(column)]
  view.scrollTop = Math.min(top, Math.max(view.scrollTop, top + rowHeight + headHeight - size.height))
  view.scrollLeft = Math.min(left - numberWidth, Math.max(view.scrollLeft, leftOf(column + 1) - size.width))
}
watch(
  () => `${active.value.index} ${active.value.column}`,
  () => reveal(active.value),
  { flush: 'post' },
)

const focus = () => grid.value!.focus({ preventScroll: true })
const editing = shallowRef<{ place: Place; start: string; type: (text: string | null) => Promise<void> }>()
const fault = ref<string | null>(null)
const type = (text: string | null) =>
  editing.value?.type(text).then(
    () => (fault.value = null),
    (error: Error) => (fault.value = error.message),
  )

/** @param typed replaces what the cell holds */
async function edit(typed?: string) {
  const place = active.value
  if (typed === undefined) await sheet.settled()
  reveal(place)
  const start = typed ?? cellText(rows.value[place.index]!, columns[place.column]!.field)
  editing.value = { place, start, type: sheet.typeIn(place) }
  fault.value = null
  if (typed) await type(typed)
}

function endEdit(move?: [down: number, right: number]) {
  const place = editing.value?.place
  if (!place || (fault.value && move)) return
  // Leaving a cell that cannot be read puts back what it held, not the part that happened to be readable.
  if (fault.value) void type(null)
  editing.value = undefined
  if (!move) return
  selection.select({ index: place.index + move[0], column: place.column + move[1] })
  focus()
}

function cancelEdit() {
  void type(null)
  fault.value = null
  endEdit([0, 0])
}

async function addRow() {
  await commands.addRow()
  await nextTick()
  await edit()
}
defineExpose({ focus, addRow })

function onKey(event: KeyboardEvent) {
  const { key, shiftKey, altKey } = event
  // AltGr, which types characters, reports Ctrl and Alt on Windows.
  const command = (event.ctrlKey || event.metaKey) && !altKey
  const { undo, redo, selectAll, removeRows, clear } = commands
  const keys: Record<string, () => unknown> = command
    ? { z: shiftKey ? redo : undo, y: redo, a: selectAll, enter: addRow, delete: removeRows, backspace: removeRows }
    : { enter: () => edit(), f2: () => edit(), delete: clear, backspace: clear }
  const place = placeAfter(event, active.value, page.value)
  const action = keys[key.toLowerCase()]
  if (place) selection.select(place, shiftKey)
  else if (action) action()
  else if (!command && [...key].length === 1) void edit(key)
  else return
  event.preventDefault()
}

const copy = (event: ClipboardEvent) => event.clipboardData!.setData('text/plain', commands.copy())
const drag = (event: PointerEvent, place: Place) =>
  event.buttons === 1 && !editing.value && selection.select(place, true)
const id = useId()
const cellId = ({ index, column }: Place) => `${id}-${index}-${column}`
const activeIsShown = computed(
  () => active.value.index >= first.value && active.value.index < first.value + shown.value.length,
)
</script>

<template>
  <div ref="scroller" class="scroller" @scroll="scrolled = scroller!.scrollTop">
    <div
      ref="grid"
      class="grid"
      role="grid"
      aria-label="Prompts"
      aria-multiselectable="true"
      tabindex="0"
      :aria-rowcount="rows.length + 1"
      :aria-activedescendant="activeIsShown ? cellId(active) : undefined"
      :style="{
        height: `${headHeight + rows.length * rowHeight}px`,
        minWidth: `${leftOf(columns.length)}px`,
        '--tracks': tracks,
      }"
      @keydown="onKey"
      @copy.prevent="copy"
      @cut.prevent="(copy($event), commands.clear())"
      @paste.prevent="commands.paste($event.clipboardData!.getData('text/plain'))"
    >
      <div class="line head" role="row" aria-rowindex="1" :style="{ height: `${headHeight}px` }">
        <div role="columnheader" class="number">Row</div>
        <div v-for="{ field, title, hint } in columns" :key="field" role="columnheader" :title="hint">{{ title }}</div>
      </div>
      <div
        v-for="(row, offset) in shown"
        :key="row.row"
        class="line body"
        :class="{ bad: checks.faultsOf(row).length }"
        role="row"
        :aria-rowindex="first + offset + 2"
        :style="{ top: `${headHeight + (first + offset) * rowHeight}px`, height: `${rowHeight}px` }"
      >
        <div
          role="rowheader"
          class="number"
          :title="checks.faultsOf(row).join('\n')"
          @pointerdown="selection.selectRows(first + offset, $event.shiftKey ? active.index : first + offset)"
        >
          {{ row.row }}<strong v-if="checks.faultsOf(row).length">bad</strong>
        </div>
        <div
          v-for="({ field }, column) in columns"
          :id="cellId({ index: first + offset, column })"
          :key="field"
          role="gridcell"
          :class="{ active: first + offset === active.index && column === active.column }"
          :aria-selected="selection.holds(first + offset, column)"
          @pointerdown="selection.select({ index: first + offset, column }, $event.shiftKey)"
          @pointerenter="drag($event, { index: first + offset, column })"
          @dblclick="edit()"
        >
          <PromptCell :row :field :inspected="checks.tokensOf(row)" />
        </div>
      </div>
    </div>
    <CellInput
      v-if="editing"
      :key="cellId(editing.place)"
      :label="columns[editing.place.column]!.title"
      :start="editing.start"
      :fault
      :style="{
        top: `${headHeight + editing.place.index * rowHeight}px`,
        left: `${leftOf(editing.place.column)}px`,
        width: `${widths[editing.place.column]}px`,
      }"
      @type="type"
      @end="endEdit"
      @cancel="cancelEdit"
    />
  </div>
</template>

<style scoped>
.scroller {
  position: relative;
  flex: 1;
  min-height: 170px;
  overflow: auto;
  overflow-anchor: none;
  border: 1px solid var(--edge);
  border-radius: 4px;
}

.grid {
  position: relative;
  outline: 0;
  font-size: 12px;
  user-select: none;
}

.line {
  display: grid;
  grid-template-columns: var(--tracks);
  width: 100%;
}

.body {
  position: absolute;
}

.line > div {
  padding: 3px 6px;
  overflow: hidden;
  border: solid var(--line);
  border-width: 0 1px 1px 0;
}

/* Two whole lines of tokens, and no sliver of a third. */
.body > div > span {
  max-height: 41px;
  overflow: hidden;
  vertical-align: top;
}

.head {
  position: sticky;
  top: 0;
  z-index: 3;
  background: var(--panel);
  font-size: 11px;
  font-weight: 600;
  line-height: 19px;
}

.head,
.number {
  color: var(--muted);
}

.number {
  position: sticky;
  left: 0;
  z-index: 2;
  background: var(--panel);
}

.bad > .number {
  background: var(--danger-surface);
  color: var(--danger);
}

strong {
  display: block;
  font-size: 10.5px;
}

[aria-selected='true'] {
  background: var(--selected);
}

.grid:focus .active {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
</style>
