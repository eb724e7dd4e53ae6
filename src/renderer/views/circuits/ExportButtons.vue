<script setup lang="ts">
import { ref, watch } from 'vue'
import type { Circuit, CircuitFormat } from '@shared/circuits'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'

const { circuit, run = undefined } = defineProps<{
  circuit: Circuit
  /** The discovery that found it. */ run?: number
}>()
const session = useSession()
const saved = ref<string | null>()
watch(
  () => circuit,
  () => (saved.value = null),
)
const save = async (format: CircuitFormat) =>
  (saved.value = await session.attempt(() => call('exportCircuit', { circuit, format, run })))
</script>

<template>
  <button type="button" @click="save('lensbench')">Export…</button>
  <button type="button" @click="save('mib')">Export for MIB…</button>
  <span v-if="saved" class="check muted" role="status" :title="saved">Exported</span>
</template>
