<script setup lang="ts">
import { computed, ref } from 'vue'
import type { DeviceChoice } from '@shared/devices'
import { call } from '../bridge'
import { useAnswer } from '../stores/answer'
import { useSession } from '../stores/session'
import { deviceTitles } from '../text/names'

const { device } = defineProps<{ device: DeviceChoice }>()
const session = useSession()
const asked = ref(0)
const { answer: devices, error } = useAnswer(asked, () => call('listDevices'))
const preferred = computed(() => devices.value?.find((status) => status.preferred))
const inUse = computed(() => (device === 'auto' ? preferred.value : devices.value?.find(({ name }) => name === device)))
const unusable = computed(() => devices.value?.filter(({ usable }) => !usable) ?? [])

async function choose(event: Event) {
  const select = event.target as HTMLSelectElement
  await session.attempt(() => call('chooseDevice', select.value as DeviceChoice))
  // A refused choice must not stay on show.
  select.value = session.project!.settings.device
}
</script>

<template>
  <div class="device stack tight">
    <label class="field">
      <span>Device</span>
      <select :value="device" @change="choose" @focus="error && asked++">
        <option value="auto">Automatic{{ preferred ? ` (${deviceTitles[preferred.name]})` : '' }}</option>
        <option v-for="{ name, usable } in devices ?? []" :key="name" :value="name" :disabled="!usable">
          {{ deviceTitles[name] }}
        </option>
      </select>
    </label>
    <p v-if="error ?? inUse?.note" class="caption">{{ error ?? inUse?.note }}</p>
    <details v-if="unusable.length" class="caption">
      <summary>{{ unusable.length }} not available</summary>
      <p v-for="{ name, note } in unusable" :key="name">
        <strong>{{ deviceTitles[name] }}.</strong> {{ note }}
      </p>
    </details>
  </div>
</template>

<style scoped>
.device {
  padding: 8px 10px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}

select {
  width: 100%;
}

details {
  max-height: 200px;
  overflow: auto;
}

details p {
  margin-top: 4px;
}
</style>
