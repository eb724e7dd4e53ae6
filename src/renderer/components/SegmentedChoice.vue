<script setup lang="ts" generic="Choice extends string">
import { useId } from 'vue'

defineProps<{ label: string; choices: Record<Choice, string> }>()
const chosen = defineModel<Choice>({ required: true })
const name = useId()
</script>

<template>
  <div class="field" role="radiogroup" :aria-label="label">
    <span>{{ label }}</span>
    <div class="segments">
      <label v-for="(title, choice) in choices" :key="choice">
        <input v-model="chosen" type="radio" :name :value="choice" />{{ title }}
      </label>
    </div>
  </div>
</template>

<style scoped>
.segments {
  display: flex;
  height: 26px;
  overflow: hidden;
  border: 1px solid var(--edge);
  border-radius: 4px;
  background: var(--raised);
}

label {
  position: relative;
  padding: 3px 10px;
  white-space: nowrap;
}

label + label {
  border-left: 1px solid var(--line);
}

label:has(:checked) {
  background: var(--selected);
  color: var(--accent);
}

label:has(:focus-visible) {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}

input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  opacity: 0;
  cursor: pointer;
}
</style>
