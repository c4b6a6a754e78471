<script setup lang="ts">
defineProps<{ facts: [string, string][] }>();
</script>

<template>
  <dl>
    <template v-for="[heading, value] in facts" :key="heading">
      <dt>{{ heading }}</dt>
      <dd>{{ value }}</dd>
    </template>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: 68px minmax(0, 1fr);
  gap: 2px 8px;
  margin: 0;
  font-size: 12px;
}
dt {
  overflow-wrap: anywhere;
  color: var(--muted);
}
dd {
  margin: 0;
  overflow-wrap: anywhere;
}
</style>
