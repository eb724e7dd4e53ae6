<script setup lang="ts">
defineProps<{ title: string; question?: string; busy?: boolean }>()
</script>

<template>
  <section class="view" :aria-label="title" :aria-busy="busy">
    <header>
      <div class="row">
        <h1>{{ title }}</h1>
        <p v-if="question" class="muted grow clipped">{{ question }}</p>
        <slot name="aside" />
      </div>
      <slot name="controls" />
    </header>
    <div class="body stack"><slot /></div>
  </section>
</template>

<style scoped>
.view {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

header {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  padding: 8px 14px 10px;
  border-bottom: 1px solid var(--line);
}

header > .row {
  gap: 12px;
  min-height: 26px;
}

.body {
  flex: 1;
  padding: 12px 14px;
  overflow: auto;
}
</style>
