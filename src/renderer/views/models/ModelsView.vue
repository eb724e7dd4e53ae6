<script setup lang="ts">
import { onActivated, ref } from 'vue'
import { call } from '../../bridge'
import EmptyState from '../../components/EmptyState.vue'
import ErrorNote from '../../components/ErrorNote.vue'
import SettingList from '../../components/SettingList.vue'
import ViewFrame from '../../components/ViewFrame.vue'
import { useAnswer } from '../../stores/answer'
import { useSession } from '../../stores/session'
import { modelSettings } from '../../text/settings'
import LibraryTable from './LibraryTable.vue'

const session = useSession()
const hubId = ref('')
const revision = ref('')
const visits = ref(0)
onActivated(() => visits.value++)

// A download that ends, in whatever way, changes the cache.
const { answer: models, error } = useAnswer(
  () =>
    JSON.stringify([
      visits.value,
      session.state?.modelFolders,
      session.view === 'models' && session.pendingJobs.length,
    ]),
  () => call('listModels'),
)

const choose = (model: string) => session.attempt(() => call('chooseModel', model))
const download = () => choose([hubId.value, revision.value].filter(Boolean).join('@'))
</script>

<template>
  <ViewFrame title="Models" question="The Hugging Face cache and your own folders. No export step is needed.">
    <template #controls>
      <form class="toolbar" @submit.prevent="download">
        <label class="field">
          <span>Hub id</span>
          <input v-model.trim="hubId" size="36" required placeholder="EleutherAI/pythia-70m" />
        </label>
        <label class="field"><span>Revision</span><input v-model.trim="revision" size="14" placeholder="main" /></label>
        <button class="primary">Download and use</button>
        <span class="grow" />
        <button type="button" @click="session.attempt(() => call('addModelFolder'))">Add folder…</button>
      </form>
    </template>

    <section v-if="session.model" class="chosen row" aria-label="Model in use">
      <div class="stack tight grow">
        <h2 class="clipped">{{ session.model.source }}</h2>
        <SettingList :settings="modelSettings(session.model)" />
      </div>
      <button @click="session.go('lenses')">Open Lenses</button>
    </section>

    <ErrorNote v-if="error" :message="error" />
    <LibraryTable v-else-if="models?.length" :models @choose="choose" />
    <EmptyState
      v-else-if="models"
      title="No models yet"
      text="Download one by its hub id, or add a folder that holds one."
    >
      <button @click="choose('openai-community/gpt2')">Download GPT-2</button>
    </EmptyState>

    <section v-if="session.state?.modelFolders.length" class="stack tight">
      <h2>Your folders</h2>
      <div v-for="folder in session.state.modelFolders" :key="folder" class="row">
        <code class="clipped">{{ folder }}</code>
        <button class="link" @click="session.attempt(() => call('removeModelFolder', folder))">Stop listing</button>
      </div>
    </section>
  </ViewFrame>
</template>

<style scoped>
.chosen {
  padding: 10px 12px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--panel);
}
</style>
