<script setup lang="ts">
import { computed } from 'vue'
import { claimFor } from '@shared/lens-cells'
import type { Token } from '@shared/models'
import type { LensLane } from '@shared/results'
import LaneName from '../../../components/LaneName.vue'
import TokenText from '../../../components/TokenText.vue'
import { decimal, percent, whole } from '../../../text/numbers'
import { cellAt, type Place } from './place'

const { lanes, place } = defineProps<{ tokens: Token[]; lanes: LensLane[]; place: Place }>()
defineEmits<{ pin: [Token] }>()

const cells = computed(() => lanes.map((lane) => ({ lane, cell: cellAt(lane, place) })))
const claim = computed(() => {
  const lane = lanes.find(({ name }) => name === place.lane)
  if (!lane)
    return 'A difference between lanes shows sensitivity to the transport. Only an intervention on matched prompts speaks to cause.'
  const found = claimFor(lane, place.layer, place.position)
  return found ? `${found.supports} ${found.doesNotSupport}` : ''
})
const hasLayer = ({ layers }: LensLane) => layers.some(({ layer }) => layer === place.layer)
</script>

<template>
  <section class="stack tight" aria-label="Selected cell">
    <p class="claim">
      <strong>Layer {{ place.layer }}, position {{ place.position }}</strong>
      <TokenText class="input" :token="tokens[place.position]!" />
      <span class="caption" role="note">{{ claim }}</span>
    </p>
    <div class="lanes">
      <div v-for="{ lane, cell } in cells" :key="lane.name" class="readout" role="group" :aria-label="lane.name">
        <div class="figures">
          <LaneName :lane />
          <p v-if="!cell" class="muted">{{ hasLayer(lane) ? 'is being read…' : 'has no map at this layer' }}</p>
          <template v-else>
            <p class="muted clipped" title="In nats: the entropy, and KL(the model’s output ‖ this cell)">
              H {{ decimal(cell.entropy) }}, KL {{ decimal(cell.kl) }}
            </p>
            <p v-for="(token, index) in cell.tracked" :key="index" class="clipped" :title="percent(token.prob, 2)">
              <TokenText :token /> rank <strong>{{ whole(token.rank) }}</strong>
            </p>
          </template>
        </div>
        <ol v-if="cell" aria-label="Top tokens">
          <li v-for="token in cell.top" :key="token.id">
            <button class="link clipped" title="Pin this token" @click="$emit('pin', token)">
              <TokenText :token />
            </button>
            <span class="number muted">{{ percent(token.prob) }}</span>
          </li>
        </ol>
      </div>
    </div>
  </section>
</template>

<style scoped>
.claim {
  /* Fixed, so that the grid holds still under the pointer. */
  height: 40px;
  overflow-y: auto;
}

.input {
  margin-inline: 8px;
}

.lanes {
  display: flex;
  gap: 20px;
  overflow-x: auto;
}

.readout {
  display: grid;
  flex: 1 0 240px;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 8px;
  max-width: 320px;
  height: 82px;
  font-size: 11.5px;
  line-height: 16px;
}

.figures,
ol {
  margin: 0;
  padding: 0;
  overflow: hidden auto;
}

li {
  display: flex;
  justify-content: space-between;
  gap: 6px;
  height: 16px;
}
</style>
