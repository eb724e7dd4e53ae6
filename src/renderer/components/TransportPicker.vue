<script setup lang="ts">
import { computed, useId } from 'vue'
import { useMaterials } from '../stores/materials'

/** A menu of the project's transports. `extra` goes beside each one, and the default slot under them all. */
defineProps<{ label: string }>()
const chosen = defineModel<string[]>({ required: true })
const { transports } = useMaterials()
const menu = useId()
const summary = computed(() =>
  ['logit', ...chosen.value.map((id) => transports.value.find((own) => own.id === id)?.kind)].join(', '),
)
</script>

<template>
  <div class="field">
    <span>{{ label }}</span>
    <button type="button" class="opener clipped" v-bind="{ popovertarget: menu }" :aria-label="`${label}: ${summary}`">
      {{ summary }} <span aria-hidden="true">▾</span>
    </button>
    <div
      :id="menu"
      v-bind="{ popover: 'auto' }"
      class="menu"
      role="group"
      :aria-label="`Choice of ${label.toLowerCase()}`"
    >
      <label class="check"><input type="checkbox" checked disabled />The logit lens, always</label>
      <div v-for="transport in transports" :key="transport.id" class="row">
        <label class="check grow">
          <input v-model="chosen" type="checkbox" :value="transport.id" /><span class="clipped">{{
            transport.name
          }}</span>
        </label>
        <slot name="extra" :transport />
      </div>
      <slot />
    </div>
  </div>
</template>

<style scoped>
.opener {
  max-width: 180px;
  text-align: left;
}

.menu {
  position-area: bottom span-right;
  max-width: 520px;
  max-height: 70vh;
  margin: 3px 0;
  padding: 6px 10px 8px;
  border: 1px solid var(--edge);
  border-radius: 4px;
  background: var(--raised);
  color: inherit;
  box-shadow: 0 4px 14px #0003;
}
</style>
