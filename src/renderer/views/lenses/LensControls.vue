<script setup lang="ts">
import { ref } from 'vue'
import { lensOrderSchema } from '@shared/window/lenses'
import BosSwitch from '../../components/BosSwitch.vue'
import NumberField from '../../components/NumberField.vue'
import TextField from '../../components/TextField.vue'
import { useLens } from '../../stores/lens'
import LanePicker from './LanePicker.vue'

const emit = defineEmits<{ pin: [string] }>()
const lens = useLens()
const typed = ref('')

function pin() {
  emit('pin', typed.value)
  typed.value = ''
}
const continueBy = (generate: number) =>
  lensOrderSchema.shape.generate.safeParse(generate).success && lens.edit({ generate })
</script>

<template>
  <div class="toolbar">
    <LanePicker />
    <NumberField
      :model-value="lens.form.generate"
      label="Continue by"
      :min="0"
      :max="256"
      hint="Tokens that the model adds greedily. They are read too."
      @update:model-value="continueBy"
    />
    <BosSwitch />
    <form @submit.prevent="pin">
      <TextField
        v-model="typed"
        label="Track a token"
        hint="A bare word stands for its single-token spellings; with a leading space it is exact"
        size="9"
        required
        placeholder="word, Enter"
      />
    </form>
    <slot />
  </div>
</template>
