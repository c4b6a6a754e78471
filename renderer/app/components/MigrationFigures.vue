<script setup lang="ts">
import { computed } from 'vue';
import { figureTables } from '../../views/migration/figures.ts';
import { useOutcomes } from '../stores/outcomes.ts';

const outcomes = useOutcomes();
const tables = computed(() => figureTables(outcomes.all.map(({ figures }) => figures)));
</script>

<template>
  <div class="figures" role="group" aria-label="Results">
    <table v-for="{ title, rows } in tables" :key="title" :aria-label="title">
      <thead>
        <tr>
          <th>{{ title }}</th>
          <th v-for="{ name } in outcomes.all" :key="name" class="number">{{ name }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="[heading, ...values] in rows" :key="heading">
          <td>{{ heading }}</td>
          <td v-for="(value, index) in values" :key="index" class="number">{{ value }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.figures {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: 10px 18px;
  padding: 4px 12px;
  font-size: 12px;
}
table {
  flex: auto;
  width: auto;
}
th,
td {
  padding: 2.5px 0 2.5px 10px;
}
th:first-child,
td:first-child {
  padding-left: 0;
}
th {
  position: static;
}
</style>
