<script setup lang="ts">
import { computed } from 'vue'
import FamilyPicker from '../../components/FamilyPicker.vue'
import NumberField from '../../components/NumberField.vue'
import TransportPicker from '../../components/TransportPicker.vue'
import { useLens } from '../../stores/lens'

const lens = useLens()

function choose(transports: string[], drawnFrom: string[]) {
  lens.edit({ transports, randomOf: [...transports.keys()].filter((index) => drawnFrom.includes(transports[index]!)) })
}

/** The transports that have a Random-J lane. */
const drawnFrom = computed({
  get: () => lens.form.transports.filter((_, index) => lens.form.randomOf?.includes(index) ?? true),
  set: (ids) => choose(lens.form.transports, ids),
})
</script>

<template>
  <TransportPicker :model-value="lens.form.transports" label="Lanes" @update:model-value="choose($event, drawnFrom)">
    <template #extra="{ transport }">
      <label class="check">
        <input
          v-model="drawnFrom"
          type="checkbox"
          :value="transport.id"
          :disabled="!lens.form.transports.includes(transport.id)"
        />its Random-J
      </label>
    </template>
    <label class="check">
      <input type="checkbox" :checked="lens.form.mid" @change="lens.edit({ mid: !lens.form.mid })" />The logit lens
      between attention and the MLP
    </label>
    <div class="toolbar">
      <FamilyPicker :model-value="lens.form.random" @update:model-value="lens.edit({ random: $event })" />
      <NumberField
        :model-value="lens.form.seed"
        label="Seed"
        hint="Draws the Random-J map"
        @update:model-value="Number.isInteger($event) && lens.edit({ seed: $event })"
      />
    </div>
  </TransportPicker>
</template>
