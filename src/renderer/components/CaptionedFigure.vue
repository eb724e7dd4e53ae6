<script setup lang="ts">
defineProps<{ title: string; caption: string }>()
</script>

<template>
  <figure class="stack tight">
    <h3>{{ title }}</h3>
    <slot />
    <figcaption class="caption">{{ caption }}</figcaption>
  </figure>
</template>
