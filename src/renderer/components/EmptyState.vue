<script setup lang="ts">
defineProps<{ title: string; text: string }>()
</script>

<template>
  <div class="empty">
    <h2>{{ title }}</h2>
    <p class="muted">{{ text }}</p>
    <div class="row"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  flex: 1;
  gap: 8px;
  place-content: center;
  justify-items: center;
  padding: 32px 0 64px;
  text-align: center;
}

p {
  max-width: 460px;
}
</style>
