<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import LandscapeView from '../components/LandscapeView.vue';
import MatrixView from '../components/MatrixView.vue';
import MeshView from '../components/MeshView.vue';
import PointsView from '../components/PointsView.vue';
import WelcomeScreen from '../components/WelcomeScreen.vue';
import { useProject } from '../stores/project.ts';

// It brings the world's coasts with it.
const WeatherView = defineAsyncComponent(() => import('../components/WeatherView.vue'));
const project = useProject();
</script>

<template>
  <div class="view">
    <LandscapeView v-if="project.landscape" />
    <MatrixView v-else-if="project.matrix" />
    <MeshView v-else-if="project.mesh" />
    <WeatherView v-else-if="project.weather" />
    <PointsView v-else-if="project.points" :key="project.points.id" />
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
