<script setup lang="ts">
import { computed, ref } from 'vue';
import { factsOf } from '#engine/models/kinds.ts';
import { counted } from '#engine/wording.ts';
import FactList from '../components/FactList.vue';
import ModalDialog from '../components/ModalDialog.vue';
import PointsReadingDialog from '../components/PointsReadingDialog.vue';
import { runFacts, timingFacts } from '../run-words.ts';
import { useImports } from '../stores/imports.ts';
import { useProject } from '../stores/project.ts';

const [project, imports] = [useProject(), useImports()];
const removing = ref(false);
const rereading = ref(false);
const runCount = computed(() => project.runsOn(project.model?.id).length);

async function remove(id: number): Promise<void> {
  removing.value = false;
  await project.removeModel(id);
}
</script>

<template>
  <div class="panel">
    <template v-if="project.run">
      <h3>Run {{ project.run.id }}: {{ project.run.status }}</h3>
      <p v-if="project.run.error" class="problem">{{ project.run.error }}</p>
      <p v-for="note in project.run.findings?.notes" :key="note" class="caution">{{ note }}</p>
      <FactList :facts="[...runFacts(project.run), ...timingFacts(project.run)]" />
    </template>
    <template v-if="project.model">
      <h3 class="name">{{ project.model.name }}</h3>
      <button v-if="project.points" class="reading" @click="rereading = true">
        {{ project.points.classes ? 'Lidar classes…' : 'Reading options…' }}
      </button>
      <PointsReadingDialog
        v-if="rereading && project.points"
        :model="project.points"
        @close="rereading = false"
      />
      <FactList :facts="factsOf(project.model)" />
      <p v-for="note in project.model.notes" :key="note" class="caution">{{ note }}</p>
      <div v-if="!project.run" class="row">
        <button v-if="project.landscape" @click="imports.askToReinterpret(project.landscape)">
          Cell size, units…
        </button>
        <button @click="removing = true">Remove…</button>
      </div>
      <ModalDialog
        v-if="removing"
        :title="`Remove ${project.model.name}?`"
        confirm="Remove"
        @confirm="remove(project.model.id)"
        @close="removing = false"
      >
        <p>
          This deletes the {{ project.model.kind }} and its {{ counted(runCount, 'run') }} from the
          project, for good. The file that it came from stays.
        </p>
      </ModalDialog>
    </template>
    <p v-else class="hint">Choose a model or a run to see its details.</p>
  </div>
</template>

<style scoped>
.reading {
  flex: none;
  align-self: start;
}
.name {
  overflow-wrap: anywhere;
}
</style>
