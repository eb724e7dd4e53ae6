<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { listen } from '../bridge'
import { usePalette } from '../components/scheme'
import { useSession } from '../stores/session'
import { matchesWords } from '../text/search'
import { paletteEntries, type Entry } from './palette-entries'

const mostShown = 12
const session = useSession()
const palette = usePalette()
const dialog = useTemplateRef('dialog')
const entries = shallowRef<Entry[]>([])
const query = ref('')
const place = ref(0)
const found = computed(() => entries.value.filter(({ title }) => matchesWords(title, query.value)).slice(0, mostShown))
watch(query, () => (place.value = 0), { flush: 'sync' })

listen(({ kind }) => {
  if (kind !== 'palette') return
  ;[entries.value, query.value, place.value] = [paletteEntries(palette.value), '', 0]
  dialog.value!.showModal()
})

const move = (step: number) => (place.value = (place.value + step + found.value.length) % (found.value.length || 1))

function choose(entry?: Entry) {
  if (!entry?.act) return
  dialog.value!.close()
  void session.attemptSave(entry.act)
}
</script>

<template>
  <dialog ref="dialog" closedby="any" aria-label="Command palette" @close="entries = []">
    <input
      v-model="query"
      role="combobox"
      aria-label="Command"
      aria-expanded="true"
      aria-controls="palette-entries"
      :aria-activedescendant="found.length ? `palette-entry-${place}` : undefined"
      placeholder="A view, a command, a run or a term"
      @keydown.down.prevent="move(1)"
      @keydown.up.prevent="move(-1)"
      @keydown.enter.prevent="choose(found[place])"
    />
    <ul id="palette-entries" role="listbox" aria-label="Commands">
      <li
        v-for="(entry, index) in found"
        :id="`palette-entry-${index}`"
        :key="index"
        role="option"
        :aria-selected="index === place"
        @pointermove="place = index"
        @click="choose(entry)"
      >
        <p class="clipped">{{ entry.title }}</p>
        <p v-if="entry.detail" class="caption">{{ entry.detail }}</p>
      </li>
    </ul>
    <p v-if="!found.length" class="caption">Nothing matches.</p>
  </dialog>
</template>

<style scoped>
dialog {
  width: 560px;
  margin-top: 72px;
  padding: 8px;
  border: 1px solid var(--edge);
  border-radius: 6px;
  background: var(--surface);
  color: inherit;
  box-shadow: 0 8px 32px #0005;
}

input {
  width: 100%;
  margin-bottom: 6px;
}

li {
  padding: 4px 9px;
  border-radius: 4px;
  cursor: pointer;
}

li[aria-selected='true'] {
  background: var(--selected);
}
</style>
