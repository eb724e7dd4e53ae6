<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { settledSequences } from '@shared/transports'
import { fitOrderSchema, type StoredTransport } from '@shared/window/transports'
import { call } from '../../bridge'
import BosSwitch from '../../components/BosSwitch.vue'
import NumberField from '../../components/NumberField.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import { useSession } from '../../stores/session'
import { counted } from '../../text/numbers'

const { chosen = undefined } = defineProps<{ chosen?: StoredTransport }>()
const session = useSession()
const order = reactive(fitOrderSchema.parse({ kind: 'fit' }))
const corpora = { builtIn: 'Built-in prose', file: 'A file' }
const corpus = ref<keyof typeof corpora>('builtIn')
const stopAt = ref<number | ''>('')
const isJacobian = computed(() => order.transport === 'jacobian')
const dots = computed(() => (corpus.value === 'file' ? '…' : ''))

/** The chosen transport's fit, if more sequences could be added to it. */
const extensible = computed(() => {
  const fit = isJacobian.value && chosen?.kind === 'jacobian' && !chosen.fit?.shard ? chosen.fit : null
  return fit && fit.sequences + fit.skipped < order.sequences ? fit : null
})

function start(changes: Partial<typeof order> = {}) {
  const whole = { ...order, stopAt: (isJacobian.value && stopAt.value) || undefined, ...changes }
  return session.attempt(() => call(corpus.value === 'file' ? 'queueFitOnFile' : 'queue', whole))
}

function extend() {
  const { tokens, skipFirst } = extensible.value!
  return start({ extend: chosen!.id, tokens, skipFirst })
}

defineExpose({ start })
</script>

<template>
  <form class="toolbar" @submit.prevent="start()">
    <SegmentedChoice v-model="order.transport" label="Kind" :choices="{ jacobian: 'Jacobian', tuned: 'Tuned' }" />
    <SegmentedChoice v-model="corpus" label="Corpus" :choices="corpora" />
    <NumberField v-model="order.sequences" label="Sequences" :min="1" hint="How many of the corpus’s first sequences" />
    <NumberField v-model="order.tokens" label="Tokens" :min="2" hint="Each sequence is cut to this, BOS included" />
    <NumberField v-model="order.skipFirst" label="Skip first" :min="0" hint="Early positions are attention sinks" />
    <label
      v-if="isJacobian"
      class="field"
      :title="`Stop once ${settledSequences} or more sequences have halves whose relative difference is at most this at every layer`"
    >
      <span>Stop at</span>
      <input v-model.number="stopAt" type="number" min="0.001" step="any" placeholder="never" />
    </label>
    <NumberField v-else v-model="order.epochs" label="Epochs" :min="1" hint="Passes over the sequences" />
    <BosSwitch />
    <button class="primary">{{ isJacobian ? 'Fit Jacobian' : 'Train tuned lens' }}{{ dots }}</button>
    <button
      v-if="extensible"
      type="button"
      :title="`Keep the chosen fit’s ${counted(extensible.sequences, 'sequence')}, and add the rest from the same corpus`"
      @click="extend"
    >
      Extend{{ dots }}
    </button>
  </form>
</template>
