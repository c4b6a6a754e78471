<script setup lang="ts">
import { computed } from 'vue';
import { studyNamed } from '#engine/studies/registry.ts';
import { formatCell } from '#engine/wording.ts';
import MigrationFigures from '../components/MigrationFigures.vue';
import { useOutcomes } from '../stores/outcomes.ts';
import { useProject } from '../stores/project.ts';

const [project, outcomes] = [useProject(), useOutcomes()];
const columns = computed(() => (project.run ? studyNamed(project.run.kind).columns : {}));
</script>

<template>
  <div class="table-panel">
    <MigrationFigures v-if="outcomes.all.length > 0" />
    <table v-else-if="project.run?.findings && !project.weather" aria-label="Results">
      <thead>
        <tr>
          <th v-for="(heading, key) in columns" :key="key" class="number">{{ heading }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, index) in project.run.findings.results" :key="index">
          <td v-for="(_, key) in columns" :key="key" class="number">
            {{ formatCell(row[key]) }}
          </td>
        </tr>
      </tbody>
    </table>
    <p v-else class="hint">Open a finished run to see its figures.</p>
  </div>
</template>

<style scoped>
th {
  white-space: normal;
}
</style>
