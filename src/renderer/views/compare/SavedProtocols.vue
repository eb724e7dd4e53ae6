<script setup lang="ts">
import { searchText } from '@shared/protocols'
import type { SavedProtocol } from '@shared/window/lenses'
import { call } from '../../bridge'
import { standingTitle } from '../../results/lenses/names'
import { useSession } from '../../stores/session'
import { shortName } from '../../text/names'
import { counted, moment } from '../../text/numbers'
import { shortHash } from '../../text/settings'

defineProps<{ protocols: SavedProtocol[] }>()
defineEmits<{ edit: [SavedProtocol] }>()
const session = useSession()

const described = (saved: SavedProtocol) =>
  `${saved.transports.map(({ kind }) => kind).join(', ')}; ${searchText(saved, saved.layers)}; ${saved.summary}; ` +
  `${counted(saved.draws, `${saved.random} draw`)}; seed ${saved.seed}; margin ${saved.margin}`
</script>

<template>
  <details open>
    <summary>{{ counted(protocols.length, 'saved protocol') }}</summary>
    <table aria-label="Saved protocols">
      <tbody>
        <tr v-for="saved in protocols" :key="saved.id">
          <td>
            <code :title="saved.id">{{ shortHash(saved.id) }}</code>
          </td>
          <td class="about clipped" :title="described(saved)">
            {{ saved.name }} on {{ shortName(saved.model.source) }} <span class="muted">{{ described(saved) }}</span>
          </td>
          <td>
            <span class="badge" :class="{ caution: !saved.standing.prespecified }" :title="saved.standing.reason">{{
              standingTitle(saved.standing)
            }}</span>
          </td>
          <td class="muted">{{ moment(saved.standing.savedAt!) }}</td>
          <td class="row">
            <button class="link" @click="session.attempt(() => call('queueProtocol', saved.id))">Run</button>
            <button class="link" title="Copy its settings into the form" @click="$emit('edit', saved)">
              Edit a copy
            </button>
            <button class="link" @click="session.attempt(() => call('exportProtocol', saved.id))">Export…</button>
          </td>
        </tr>
      </tbody>
    </table>
  </details>
</template>

<style scoped>
summary {
  font-weight: 600;
}

td,
code {
  white-space: nowrap;
}

.about {
  width: 100%;
  max-width: 0;
}

td.row {
  display: table-cell;
}

button + button {
  margin-left: 10px;
}
</style>
