<script setup lang="ts">
import TimelineBar from './TimelineBar.vue';
</script>

<template>
  <TimelineBar />
</template>
