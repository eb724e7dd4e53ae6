<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import type { PromptFormat, PromptSet } from '@shared/prompts'
import type { PromptSetSummary } from '@shared/window/prompts'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import ChoiceField from '../../components/ChoiceField.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import { useSession } from '../../stores/session'
import type { OpenSet } from './open-set'
import { withDistinctName } from './set-choice'

const { set, editor } = defineProps<{ set: PromptSetSummary; editor: OpenSet }>()
const emit = defineEmits<{ removed: [name: string] }>()
const session = useSession()
const sets = computed(() => session.project?.promptSets ?? [])
const choose = (id?: string) => editor.open(async () => sets.value.find((other) => other.id === id))

function sourceOf(origin: PromptSet['origin']): string {
  if (origin.kind === 'task') return `the ${origin.task} task, seed ${origin.seed}`
  if (origin.kind === 'file') return origin.sha256 ? origin.path : 'a built-in set, model-written'
  return origin.from ? `${sourceOf(origin.from)}, then edited` : 'this editor'
}

const newName = ref<string | null>(null)
const nameInput = useTemplateRef('nameInput')
async function startRenaming() {
  newName.value = set.name
  await nextTick()
  nameInput.value!.select()
}
async function rename() {
  if (await editor.rename(newName.value!)) newName.value = null
}

const remove = () =>
  editor.act(async (id) => {
    await call('removePrompts', id)
    emit('removed', set.name)
  })

const formats = { jsonl: 'JSON Lines', json: 'JSON', csv: 'CSV', tsv: 'TSV', xlsx: 'xlsx' }
const format = ref<PromptFormat>('jsonl')
const exported = ref<string | null>()
watch([() => set.id, format], () => (exported.value = null), { flush: 'sync' })
const save = async () =>
  (exported.value = await editor.act((id) => call('exportPrompts', { id, format: format.value })))
</script>

<template>
  <form v-if="newName !== null" class="toolbar" @submit.prevent="rename" @keydown.esc="newName = null">
    <label class="field"><span>Name</span><input ref="nameInput" v-model="newName" size="36" required /></label>
    <button class="primary">Rename</button>
    <button type="button" @click="newName = null">Cancel</button>
  </form>
  <div v-else class="toolbar">
    <ItemPicker
      :model-value="set.id"
      label="Prompt set"
      :items="sets.map(withDistinctName)"
      @update:model-value="choose"
    />
    <button @click="startRenaming">Rename…</button>
    <button @click="editor.open((id) => call('duplicatePrompts', id))">Duplicate</button>
    <button title="Stored runs keep the prompts that they used" @click="remove">Remove set</button>
    <BosSwitch />
    <p v-if="exported" role="status" class="check grow muted" :title="exported">
      <span class="clipped">Exported to {{ exported }}</span>
    </p>
    <p v-else class="check grow muted" :title="sourceOf(set.origin)">
      <span class="clipped">{{ set.exact ? 'Spaces as written. ' : '' }}From {{ sourceOf(set.origin) }}</span>
    </p>
    <ChoiceField v-model="format" label="Format" :choices="formats" />
    <button @click="save">Export…</button>
  </div>
</template>
