<script setup lang="ts">
import type { Run } from '#engine/project/store.ts';
import { formatSeconds } from '#engine/wording.ts';
import { parametersOf, startOf, timingFacts } from '../run-words.ts';
import { useProject } from '../stores/project.ts';

const project = useProject();
const open = ({ id }: Run) => (project.selection = { kind: 'run', id });
const studyName = (run: Run) => project.contents.studies.find(({ id }) => id === run.study)?.name;
const breakdown = (run: Run) =>
  timingFacts(run)
    .map((fact) => fact.join(' '))
    .join('\n');
</script>

<template>
  <div class="table-panel">
    <p v-if="project.contents.runs.length === 0" class="hint">
      No runs yet. Set the study's parameters on the right, and press Run.
    </p>
    <table v-else aria-label="Run history">
      <thead>
        <tr>
          <th>Run</th>
          <th>Study</th>
          <th>Parameters</th>
          <th>Device</th>
          <th class="number">Time</th>
          <th>Started</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="run in project.contents.runs"
          :key="run.id"
          tabindex="0"
          :aria-current="run.id === project.run?.id"
          @click="open(run)"
          @keydown.enter="open(run)"
        >
          <td>{{ run.id }}</td>
          <td class="clipped" :title="studyName(run)">{{ studyName(run) }}</td>
          <td class="clipped" :title="parametersOf(run)">{{ parametersOf(run) }}</td>
          <td class="clipped" :title="run.device.name">{{ run.device.name }}</td>
          <td v-if="run.timings" class="number" :title="breakdown(run)">
            {{ formatSeconds(run.timings.total) }}
          </td>
          <td v-else class="number" :class="run.status === 'failed' ? 'problem' : 'caution'">
            {{ run.status }}
          </td>
          <td>{{ startOf(run) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
tbody tr {
  cursor: pointer;
}
tbody tr:hover {
  background: var(--bar);
}
tbody tr[aria-current='true'] {
  background: var(--chosen);
}
.clipped {
  width: 24%;
  max-width: 0;
}
</style>
