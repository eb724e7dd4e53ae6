<script setup lang="ts">
import { computed, ref } from 'vue'
import BosSwitch from '../../components/BosSwitch.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NumberField from '../../components/NumberField.vue'
import { noTransport, useLens } from '../../stores/lens'
import { useMaterials } from '../../stores/materials'
import { visibleToken } from '../../text/tokens'

/** The probe whose rank gives the colours, or null for the top token's probability. */
const colouring = defineModel<string | null>({ required: true })
const lens = useLens()
const { transports } = useMaterials()
const choices = computed(() => [...transports.value, { id: noTransport, name: 'None: logit lens only' }])
const typed = ref('')

function track() {
  lens.edit({ track: [...new Set([...lens.form.track, typed.value])] })
  colouring.value = typed.value
  typed.value = ''
}
const untrack = (probe: string) => lens.edit({ track: lens.form.track.filter((other) => other !== probe) })
</script>

<template>
  <div class="toolbar">
    <ItemPicker
      :model-value="lens.transport?.id ?? noTransport"
      label="Transport"
      :items="choices"
      @update:model-value="lens.edit({}, $event)"
    />
    <NumberField
      :model-value="lens.form.seed"
      label="Seed"
      hint="Draws the Random-J map"
      @update:model-value="Number.isInteger($event) && lens.edit({ seed: $event })"
    />
    <BosSwitch />
    <form @submit.prevent="track">
      <label class="field" title="A bare word stands for its single-token spellings; with a leading space it is exact">
        <span>Track a token</span>
        <input v-model="typed" size="11" required placeholder="word, Enter" />
      </label>
    </form>
    <label class="field">
      <span>Colour by</span>
      <select v-model="colouring">
        <option v-for="probe in lens.form.track" :key="probe" :value="probe">Rank of {{ visibleToken(probe) }}</option>
        <option :value="null">Top probability</option>
      </select>
    </label>
    <button v-if="colouring !== null" @click="untrack(colouring)">Untrack</button>
    <span class="grow" />
    <slot />
  </div>
</template>
