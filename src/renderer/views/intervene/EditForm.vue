<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { parsePlaces } from '@shared/requests'
import { interveneOrderSchema } from '@shared/window/lenses'
import BandField from '../../components/BandField.vue'
import BosSwitch from '../../components/BosSwitch.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NumberField from '../../components/NumberField.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import TextField from '../../components/TextField.vue'
import TransportPicker from '../../components/TransportPicker.vue'
import { useChoice } from '../../stores/choice'
import { useLens } from '../../stores/lens'
import { useRuns } from '../../stores/runs'
import { useSession } from '../../stores/session'
import { useTransportChoice } from '../../stores/transport-choice'

const session = useSession()
const runs = useRuns()
const lens = useLens()
const sets = computed(() => session.project?.promptSets ?? [])
const { id: set } = useChoice(() => sets.value)
const transports = useTransportChoice()

const order = reactive(interveneOrderSchema.parse({ kind: 'intervene', input: '' }))
const source = ref<'prompt' | 'set'>('prompt')
const typed = reactive({ token: '', swapWith: '', positions: 'last', strengths: order.strengths.join(' '), track: '' })
const ownPrompt = ref<string>()
/** It follows Lenses until it is edited here. */
const prompt = computed({ get: () => ownPrompt.value ?? lens.form.prompt, set: (text) => (ownPrompt.value = text) })
const wordsIn = (text: string) => text.match(/[^\s,]+/g) ?? []

const submit = () =>
  runs.queue({
    ...order,
    input: source.value === 'prompt' ? prompt.value : { set: set.value! },
    transports: transports.value,
    token: typed.token || null,
    swapWith: (order.operation === 'swap' && typed.swapWith) || null,
    positions: parsePlaces(wordsIn(typed.positions)),
    strengths: wordsIn(typed.strengths).map(Number),
    track: wordsIn(typed.track),
  })
</script>

<template>
  <form id="intervention" class="stack tight" @submit.prevent="submit">
    <div class="toolbar">
      <SegmentedChoice v-model="source" label="Run on" :choices="{ prompt: 'One prompt', set: 'A set' }" />
      <div v-if="source === 'prompt'" class="grow">
        <TextField v-model="prompt" label="Prompt" class="prompt" required />
      </div>
      <ItemPicker v-else v-model="set" label="Prompts" :items="sets" />
      <SegmentedChoice
        v-model="order.operation"
        label="Edit"
        :choices="{ add: 'Add', remove: 'Remove', swap: 'Swap' }"
      />
      <TextField
        v-model="typed.token"
        label="Token"
        size="11"
        :required="source === 'prompt'"
        :placeholder="source === 'set' ? 'each row’s probe' : ''"
        hint="A bare word is read after a space"
      />
      <TextField
        v-if="order.operation === 'swap'"
        v-model="typed.swapWith"
        label="Swap with"
        size="11"
        :required="source === 'prompt'"
        :placeholder="source === 'set' ? 'each row’s rival' : ''"
        hint="In a set: each row’s distractor, or else its control’s probe"
      />
      <TextField
        v-model="typed.track"
        label="Also follow"
        size="11"
        hint="More words whose probability is shown, between spaces"
      />
    </div>
    <div class="toolbar">
      <TransportPicker v-model="transports" label="Directions" />
      <BandField v-model="order.layers" placeholder="middle ⅓" />
      <TextField
        v-model="typed.positions"
        label="Positions"
        size="8"
        hint="last, all, or labels and positions that count BOS"
      />
      <NumberField
        v-model="order.strength"
        label="Strength"
        :min="-100"
        :max="100"
        fractional
        hint="1 is a whole removal or swap, or adds the state’s own norm"
      />
      <TextField
        v-model="typed.strengths"
        label="Curve"
        size="14"
        pattern="[\s,]*(-?\d*\.?\d+([\s,]+|$))*"
        hint="More strengths, between spaces"
      />
      <NumberField v-model="order.draws" label="Draws" :min="1" :max="100" hint="Random directions for each lane" />
      <NumberField v-model="order.seed" label="Seed" />
      <BosSwitch />
      <button class="primary" :disabled="source === 'set' && !set">Intervene</button>
    </div>
  </form>
</template>

<style scoped>
.prompt :deep(input) {
  font-family: var(--mono);
  font-size: 14px;
}
</style>
