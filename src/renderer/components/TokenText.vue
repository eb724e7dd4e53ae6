<script setup lang="ts">
import type { Token } from '@shared/models'
import { tokenPieces, visibleToken } from '../text/tokens'

defineProps<{ token: Token }>()
</script>

<template>
  <bdi class="token" :title="`${visibleToken(token.text)}  id ${token.id}`">
    <span v-for="(piece, index) in tokenPieces(token.text)" :key="index" :class="{ mark: piece.mark }">{{
      piece.text
    }}</span>
  </bdi>
</template>

<style scoped>
.token {
  font-family: var(--mono);
  font-size: 1.08em;
  font-variant-ligatures: none;
}

.mark {
  font-style: italic;
  font-weight: 300;
}
</style>
