<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import { parsePositions, protocolSettingsSchema, searchRules } from '@shared/protocols'
import type { CompareOrder, SavedProtocol } from '@shared/window/lenses'
import { call } from '../../bridge'
import BandField from '../../components/BandField.vue'
import BosSwitch from '../../components/BosSwitch.vue'
import FamilyPicker from '../../components/FamilyPicker.vue'
import ItemPicker from '../../components/ItemPicker.vue'
import NumberField from '../../components/NumberField.vue'
import SegmentedChoice from '../../components/SegmentedChoice.vue'
import TextField from '../../components/TextField.vue'
import TransportPicker from '../../components/TransportPicker.vue'
import { useChoice } from '../../stores/choice'
import { useMaterials } from '../../stores/materials'
import { useSession } from '../../stores/session'
import { useTransportChoice } from '../../stores/transport-choice'

const session = useSession()
const { probedSets } = useMaterials()
const { id: prompts } = useChoice(() => probedSets.value)
const transports = useTransportChoice()
const settings = reactive(protocolSettingsSchema.parse({}))
const positions = ref('last')
const searchLayer = ref(0)
const ready = computed(() => prompts.value !== undefined && transports.value.length > 0)

function submit({ submitter }: SubmitEvent) {
  const order: CompareOrder = {
    ...settings,
    kind: 'compare',
    prompts: prompts.value!,
    transports: transports.value,
    positions: parsePositions(positions.value.match(/[^\s,]+/g) ?? []),
    searchLayer: settings.search === 'one-layer' ? searchLayer.value : null,
  }
  return session.attempt<unknown>(() =>
    submitter?.id === 'save-protocol' ? call('saveProtocol', order) : call('queue', order),
  )
}

function edit(saved: SavedProtocol) {
  Object.assign(settings, protocolSettingsSchema.parse(saved))
  prompts.value = saved.prompts
  transports.value = saved.transports.map(({ hash }) => hash)
  positions.value = [saved.positions].flat().join(' ')
  searchLayer.value = saved.searchLayer ?? saved.layers?.[0] ?? 0
  return session.attempt(() => call('setBos', saved.bos))
}
defineExpose({ edit })
</script>

<template>
  <form id="comparison" class="stack tight" @submit.prevent="submit">
    <div class="toolbar">
      <ItemPicker v-model="prompts" label="Prompts with probes" :items="probedSets" />
      <TransportPicker v-model="transports" label="Lanes" />
      <BandField v-model="settings.layers" placeholder="all" />
      <TextField
        v-model="positions"
        label="Positions"
        hint="last, all, or labels from the rows, such as: S2 end"
        size="9"
      />
      <label class="field">
        <span>Search rule</span>
        <select v-model="settings.search">
          <option v-for="(title, rule) in searchRules" :key="rule" :value="rule">{{ title }}</option>
        </select>
      </label>
      <NumberField v-if="settings.search === 'one-layer'" v-model="searchLayer" label="That layer" :min="0" />
      <SegmentedChoice v-model="settings.summary" label="Summary" :choices="{ mean: 'mean', median: 'median' }" />
    </div>
    <div class="toolbar">
      <FamilyPicker v-model="settings.random" />
      <NumberField
        v-model="settings.draws"
        label="Draws"
        :min="1"
        :max="1000"
        hint="Random-J maps drawn from each transport"
      />
      <NumberField v-model="settings.seed" label="Seed" />
      <NumberField
        v-model="settings.margin"
        label="Margin (bits)"
        :min="0"
        fractional
        hint="A contrast inside ± this is comparable"
      />
      <BosSwitch />
      <button class="primary" :disabled="!ready">Compare lanes</button>
      <button
        id="save-protocol"
        :disabled="!ready"
        title="Saved before any result on these prompts, it is prespecified"
      >
        Save protocol
      </button>
      <span class="grow" />
      <button type="button" @click="session.attempt(() => call('importProtocol'))">Open protocol file…</button>
    </div>
  </form>
</template>
