<script setup lang="ts">
import { circuitSize } from '@shared/circuits'
import type { StoredCircuit } from '@shared/window/circuits'
import { counted } from '../../text/numbers'

defineProps<{ circuits: StoredCircuit[]; ticked: string[] }>()
defineEmits<{ tick: [id: string, ticked: boolean] }>()

const describe = (circuit: StoredCircuit) =>
  [
    counted(circuitSize(circuit), circuit.edges ? 'edge' : 'node'),
    circuit.model && `found in ${circuit.model}`,
    circuit.source,
  ]
    .filter(Boolean)
    .join('; ')
</script>

<template>
  <div class="toolbar" role="group" aria-label="Circuits">
    <label v-for="circuit in circuits" :key="circuit.id" class="check" :title="describe(circuit)">
      <input
        type="checkbox"
        :checked="ticked.includes(circuit.id)"
        @change="$emit('tick', circuit.id, !ticked.includes(circuit.id))"
      />
      {{ circuit.name }}
    </label>
  </div>
</template>
