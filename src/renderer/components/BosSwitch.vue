<script setup lang="ts">
import { call } from '../bridge'
import { useSession } from '../stores/session'

const session = useSession()
const setBos = (event: Event) => session.attempt(() => call('setBos', (event.target as HTMLInputElement).checked))
</script>

<template>
  <label class="check" title="Prepend the model’s beginning-of-sequence token, in every new run of this project">
    <input
      type="checkbox"
      :checked="Boolean(session.model?.bos && session.project?.settings.bos)"
      :disabled="!session.model?.bos"
      @change="setBos"
    />BOS
  </label>
</template>
