<script setup lang="ts">
import { Play, Square } from '@lucide/vue';
import { computed } from 'vue';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import InputFields from '../components/InputFields.vue';
import SchemaFields from '../components/SchemaFields.vue';
import { useProject } from '../stores/project.ts';
import { useSetup } from '../stores/setup.ts';
import { useStudy } from '../stores/study.ts';

const [project, setup, study] = [useProject(), useSetup(), useStudy()];
const titles = computed(() => Object.fromEntries(setup.kinds.map(({ id, title }) => [id, title])));
const open = (kind: string) => project.model && setup.open(project.model, kind);
</script>

<template>
  <form v-if="setup.definition" @submit.prevent="study.run()">
    <div class="panel" @change="study.save()">
      <ChoiceButtons
        v-if="setup.kinds.length > 1"
        :model-value="setup.definition.id"
        label="Study"
        :choices="titles"
        @update:model-value="open"
      />
      <h3 v-else :title="setup.definition.description">{{ setup.definition.title }}</h3>
      <SchemaFields v-model="study.texts" :schema="setup.definition.parameters" blank="none" />
      <InputFields />
    </div>
    <footer>
      <p v-if="study.verdict.problem" class="problem" role="alert">{{ study.verdict.problem }}</p>
      <div v-if="study.progress" class="row">
        <div class="spacer">
          <progress :value="study.progress.fraction" aria-label="Progress of the run" />
          <p class="muted" data-testid="progress">{{ study.progress.words }}</p>
        </div>
        <button type="button" @click="study.cancel()"><Square /> Cancel</button>
      </div>
      <div v-else class="row">
        <select v-model="study.deviceChoice" class="spacer" aria-label="Device">
          <option value="auto">Best device</option>
          <option value="gpu">GPU</option>
          <option value="cpu">CPU</option>
        </select>
        <button class="primary" :disabled="!study.ready"><Play /> Run</button>
      </div>
      <p v-if="study.device && 'problem' in study.device" class="problem">
        {{ study.device.problem }}
      </p>
      <p v-else class="muted" data-testid="device">
        Device: {{ study.device?.name ?? 'looking…'
        }}{{ study.device?.kind === 'software' ? ' (software, slow)' : '' }}
      </p>
    </footer>
  </form>
  <div v-else class="panel">
    <div v-if="project.model" class="hint">
      <p>{{ project.model.name }} has no study of its own.</p>
      <p v-if="project.model.kind === 'tracks'">
        Open some weather to lay the tracks over its map.
      </p>
      <button v-for="(title, kind) in titles" :key="kind" @click="open(kind)">
        Set up {{ title.toLowerCase() }}
      </button>
    </div>
    <p v-else class="hint">
      Import a landscape, points, a mesh, a matrix or weather, and its study is set up here.
    </p>
  </div>
</template>

<style scoped>
form {
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  height: 100%;
}
footer {
  display: grid;
  gap: 6px;
  padding: 8px 12px;
  border-top: 1px solid var(--line);
}
.hint button {
  margin-top: 8px;
}
progress {
  display: block;
  width: 100%;
}
</style>
