<script setup lang="ts">
import type { StoredTransport } from '@shared/window/transports'
import LaneName from '../../components/LaneName.vue'
import TransportMarks from '../../results/lenses/TransportMarks.vue'
import { shortName } from '../../text/names'
import { layerRange, moment } from '../../text/numbers'

defineProps<{ transports: StoredTransport[] }>()
const id = defineModel<string>()
</script>

<template>
  <table aria-label="Transports">
    <thead>
      <tr>
        <th>Transport</th>
        <th>Kind</th>
        <th>Model</th>
        <th>Corpus</th>
        <th>Layers</th>
        <th class="number">Sequences</th>
        <th class="number">Tokens</th>
        <th class="number">Skip first</th>
        <th>BOS</th>
        <th>Added</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="transport in transports" :key="transport.id" :class="{ current: transport.id === id }">
        <td>
          <button class="link" :title="transport.hash" @click="id = transport.id">{{ transport.name }}</button>
          {{ ' ' }}<TransportMarks :transport />
        </td>
        <td><LaneName :lane="{ name: transport.kind, kind: transport.kind }" /></td>
        <td>{{ transport.model ? shortName(transport.model.source) : '–' }}</td>
        <td>
          {{ transport.fit?.corpus.name ?? (transport.origin ? `imported from ${transport.origin.format}` : '–') }}
        </td>
        <td>{{ layerRange(transport.layers) }}</td>
        <td class="number">{{ (transport.fit ?? transport.origin)?.sequences ?? '–' }}</td>
        <td class="number">{{ transport.fit?.tokens ?? '–' }}</td>
        <td class="number">{{ transport.fit?.skipFirst ?? '–' }}</td>
        <td>{{ transport.fit ? (transport.fit.bos ? 'yes' : 'no') : '–' }}</td>
        <td class="muted">{{ moment(transport.addedAt) }}</td>
      </tr>
    </tbody>
  </table>
</template>
