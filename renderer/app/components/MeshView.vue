<script setup lang="ts">
import { Maximize, TriangleAlert } from '@lucide/vue';
import { computed, useTemplateRef, watchEffect } from 'vue';
import { BEARINGS } from '#engine/figures/viewpoint.ts';
import PartView from '../../views/mesh/PartView.vue';
import { useMesh } from '../stores/mesh.ts';
import { useProbe } from '../stores/probe.ts';
import { useProject } from '../stores/project.ts';
import { useTheme } from '../stores/theme.ts';
import DropdownChoices from './DropdownChoices.vue';
import MeshControls from './MeshControls.vue';

const [project, mesh, probe, theme] = [useProject(), useMesh(), useProbe(), useTheme()];
const view = useTemplateRef('view');
const isPlane = computed(() => project.mesh?.dimension === 2);
const views = Object.entries(BEARINGS).map(([label, bearing]) => ({
  label,
  choose: () => view.value?.frame(bearing),
}));
const readout = computed(() => {
  if (mesh.isDrawing && mesh.shown?.subject !== mesh.subject) return 'Loading…';
  const moves = isPlane.value ? 'Drag to pan' : 'Drag to turn, right-drag to pan';
  return probe.touched?.words ?? `${moves}, scroll to zoom, click to pin a node`;
});

watchEffect(() => (mesh.takePicture = view.value?.takePicture));
</script>

<template>
  <div class="row tools">
    <MeshControls />
    <span class="spacer" />
    <DropdownChoices v-if="!isPlane" :choices="views">View</DropdownChoices>
    <button title="See it all" @click="view?.frame()"><Maximize /> Fit</button>
  </div>
  <p v-if="mesh.problem" class="row fault" data-testid="fault">
    <TriangleAlert />{{ mesh.problem }}
  </p>
  <PartView
    v-if="mesh.shown"
    ref="view"
    :key="mesh.shown.subject.model.id"
    class="spacer"
    :scenery="mesh.shown.scenery"
    :occasion="`${mesh.shown.subject.run?.id} ${mesh.shown.step}`"
    :highlight="mesh.fault?.highlight"
    :banded="mesh.dress.banded"
    :edges="mesh.dress.edges"
    :tags="probe.tags"
    :pivot="probe.touched?.point"
    :colours="theme.colours"
    @turned="probe.bearing = $event"
    @hover="probe.ray = $event"
    @pick="probe.pin"
  />
  <span v-else class="spacer" />
  <div class="status muted clipped" data-testid="readout" :aria-busy="mesh.isDrawing">
    {{ readout }}
  </div>
</template>

<style scoped>
.fault {
  flex: none;
  max-height: 30%;
  padding: 6px 10px;
  overflow: auto;
  overflow-wrap: anywhere;
  color: var(--danger);
  background: color-mix(in srgb, var(--danger) 10%, var(--panel));
}
.status {
  flex: none;
}
</style>
