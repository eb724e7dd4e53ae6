<script setup lang="ts">
import { randomFamilies, type RandomFamily } from '@shared/transports'

const family = defineModel<RandomFamily>({ required: true })
</script>

<template>
  <label class="field" :title="`Keeps ${randomFamilies[family]}`">
    <span>Random-J family</span>
    <select v-model="family">
      <option v-for="(keeps, name) in randomFamilies" :key="name" :value="name" :title="`Keeps ${keeps}`">
        {{ name }}
      </option>
    </select>
  </label>
</template>
