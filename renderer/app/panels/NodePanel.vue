<script setup lang="ts">
import FactList from '../components/FactList.vue';
import { useProbe } from '../stores/probe.ts';

const probe = useProbe();
</script>

<template>
  <div class="panel" data-testid="node">
    <section v-for="({ title, facts }, index) in probe.pinned?.readings.groups" :key="index">
      <h3>{{ title }}</h3>
      <FactList :facts="facts" />
    </section>
    <p v-if="!probe.pinned" class="hint">Click the part to pin a node, and see all its values.</p>
  </div>
</template>

<style scoped>
.panel {
  flex-flow: row wrap;
  gap: 10px 28px;
  padding-block: 6px;
}
section {
  max-width: 260px;
}
section dl {
  grid-template-columns: auto auto;
  gap: 0 12px;
}
</style>
