<script setup lang="ts">
import LandscapeView from '../components/LandscapeView.vue';
import MatrixView from '../components/MatrixView.vue';
import MeshView from '../components/MeshView.vue';
import WelcomeScreen from '../components/WelcomeScreen.vue';
import { useProject } from '../stores/project.ts';

const project = useProject();
</script>

<template>
  <div class="view">
    <LandscapeView v-if="project.landscape" />
    <MatrixView v-else-if="project.matrix" />
    <MeshView v-else-if="project.mesh" />
    <WelcomeScreen v-else-if="project.session" />
  </div>
</template>

<style scoped>
.view {
  display: flex;
  flex-direction: column;
  height: 100%;
  background: var(--backdrop);
}
</style>
