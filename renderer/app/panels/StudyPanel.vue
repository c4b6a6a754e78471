<script setup lang="ts">
import { Play, Square } from '@lucide/vue';
import SchemaFields from '../components/SchemaFields.vue';
import { useStudy } from '../stores/study.ts';

const study = useStudy();
</script>

<template>
  <form v-if="study.definition" @submit.prevent="study.run()">
    <div class="panel" @change="study.save()">
      <h3 :title="study.definition.description">{{ study.definition.title }}</h3>
      <SchemaFields v-model="study.texts" :schema="study.definition.parameters" blank="none" />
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
    <p class="hint">Import a landscape, and its study is set up here.</p>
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
progress {
  display: block;
  width: 100%;
}
</style>
