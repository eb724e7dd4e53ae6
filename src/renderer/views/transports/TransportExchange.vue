<script setup lang="ts">
import { ref, watch } from 'vue'
import { hubPrefix, type ExportType } from '@shared/transports'
import type { StoredTransport } from '@shared/window/transports'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'

const { chosen = undefined } = defineProps<{ chosen?: StoredTransport }>()
const emit = defineEmits<{ opened: [id: string] }>()
const session = useSession()
const address = ref('')
const type = ref<ExportType>('float32')
const saved = ref<string | null>()
watch(
  () => chosen?.id,
  () => (saved.value = null),
)

async function open() {
  const id = await session.attempt(() => call('addTransport'))
  if (id) emit('opened', id)
}
const download = () => session.attempt(() => call('queueTransportDownload', address.value.trim()))
async function save() {
  saved.value = await session.attempt(() => call('exportTransport', { id: chosen!.id, type: type.value }))
}
</script>

<template>
  <form class="row" @submit.prevent="download">
    <button type="button" title="One of ours, a jacobian-lens .pt file, or a tuned lens’s params.pt" @click="open">
      Open transport file…
    </button>
    <input
      v-model="address"
      class="grow"
      required
      aria-label="Address on the hub"
      :placeholder="`${hubPrefix}owner/repository/path`"
    />
    <button>Download</button>
    <template v-if="chosen">
      <select v-model="type" aria-label="Export type">
        <option>float32</option>
        <option>float16</option>
      </select>
      <button type="button" @click="save">
        Export for {{ chosen.kind === 'tuned' ? 'tuned-lens' : 'jacobian-lens' }}…
      </button>
    </template>
  </form>
  <p v-if="saved" class="caption" role="status">Saved {{ saved }}</p>
</template>
