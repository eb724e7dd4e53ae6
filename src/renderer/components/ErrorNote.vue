<script setup lang="ts">
defineProps<{ title?: string; message: string; onDismiss?: () => void }>()
</script>

<template>
  <div class="error" role="alert">
    <p class="grow">
      <strong v-if="title">{{ title }}<br /></strong>{{ message }}
    </p>
    <button v-if="onDismiss" class="link" @click="onDismiss()">Dismiss</button>
  </div>
</template>

<style scoped>
.error {
  display: flex;
  flex: none;
  align-items: start;
  gap: 12px;
  max-height: 32vh;
  padding: 7px 10px;
  overflow: auto;
  border-left: 2px solid var(--danger);
  background: var(--danger-surface);
}

p {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

strong {
  color: var(--danger);
}
</style>
