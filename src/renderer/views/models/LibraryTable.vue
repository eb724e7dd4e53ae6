<script setup lang="ts">
import type { LibraryModel } from '@shared/models'
import { useSession } from '../../stores/session'
import { bytes } from '../../text/numbers'

defineProps<{ models: LibraryModel[] }>()
defineEmits<{ choose: [source: string] }>()
const session = useSession()
</script>

<template>
  <table aria-label="Model library">
    <thead>
      <tr>
        <th>Model</th>
        <th>Where</th>
        <th>Family</th>
        <th class="number">On disk</th>
        <th class="number" title="With its weights widened to float32">In memory</th>
        <th>This machine</th>
        <th aria-label="Choice" />
      </tr>
    </thead>
    <tbody>
      <tr v-for="model in models" :key="model.source" :class="{ current: model.source === session.model?.source }">
        <td class="name" :title="model.folder">
          {{ model.source }}
          <p v-if="model.problem" class="problem">{{ model.problem }}</p>
        </td>
        <td class="muted">{{ model.location === 'cache' ? 'Cache' : 'Folder' }}</td>
        <td>{{ model.family ?? '–' }}</td>
        <td class="number">{{ bytes(model.diskBytes) }}</td>
        <td class="number">{{ model.memoryBytes === null ? '–' : bytes(model.memoryBytes) }}</td>
        <td>
          <span v-if="model.fits === false" class="badge caution">too large</span>
          <template v-else>{{ model.fits ? 'fits' : '–' }}</template>
        </td>
        <td class="number choice">
          <strong v-if="model.source === session.model?.source">In use</strong>
          <button v-else-if="!model.problem" @click="$emit('choose', model.source)">Use</button>
          <button v-else-if="model.location === 'cache'" @click="$emit('choose', model.source)">Try again</button>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.name {
  width: 50%;
  overflow-wrap: anywhere;
}

.problem {
  color: var(--danger);
  font-size: 11.5px;
}

.choice {
  height: 37px;
}
</style>
