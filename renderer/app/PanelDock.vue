<script setup lang="ts">
import {
  DockviewVue,
  type DockviewApi,
  type DockviewReadyEvent,
  type VueComponent,
} from 'dockview-vue';
import { shallowRef, watch } from 'vue';
import CellPanel from './panels/CellPanel.vue';
import DetailsPanel from './panels/DetailsPanel.vue';
import HistoryPanel from './panels/HistoryPanel.vue';
import ProjectPanel from './panels/ProjectPanel.vue';
import ResultsPanel from './panels/ResultsPanel.vue';
import RosePanel from './panels/RosePanel.vue';
import StudyPanel from './panels/StudyPanel.vue';
import ViewPanel from './panels/ViewPanel.vue';
import { useAnisotropy } from './stores/anisotropy.ts';
import { useProject } from './stores/project.ts';

const theme = { name: 'fieldbench', className: 'dockview-theme-fieldbench' };
const panels = {
  View: ViewPanel,
  Project: ProjectPanel,
  Details: DetailsPanel,
  Study: StudyPanel,
  Rose: RosePanel,
  History: HistoryPanel,
  Results: ResultsPanel,
  Cell: CellPanel,
} as unknown as Record<string, VueComponent>;
const anisotropy = useAnisotropy();
const project = useProject();
const dock = shallowRef<DockviewApi>();

function add(
  title: string,
  direction?: 'left' | 'right' | 'below' | 'within',
  beside = 'View',
  size = {},
) {
  return dock.value?.addPanel({
    id: title,
    title,
    component: title,
    position: direction && { direction, referencePanel: beside },
    inactive: direction === 'within',
    ...size,
  });
}

function arrange({ api }: DockviewReadyEvent): void {
  dock.value = api;
  const view = add('View');
  if (view) view.group.header.hidden = true;
  const [left, right] = [add('Project', 'left'), add('Study', 'right')];
  const [history, details] = [add('History', 'below'), add('Details', 'below', 'Project')];
  add('Results', 'within', 'History');
  left?.api.setSize({ width: 250 });
  right?.api.setSize({ width: 290 });
  history?.api.setSize({ height: Math.round(0.3 * api.height) });
  details?.api.setSize({ height: Math.round(0.56 * api.height) });
}

// Anisotropy has two panels of its own.
watch([dock, () => project.study?.kind === 'anisotropy'], ([api, wanted]) => {
  for (const name of ['Rose', 'Cell']) api?.getPanel(name)?.api.close();
  if (!api || !wanted) return;
  add('Rose', 'below', 'Study', { initialHeight: Math.round(0.3 * api.height) });
  add('Cell', 'within', 'History');
});

// The methods' figures belong beside their curves.
watch(
  () => project.run?.kind === 'solve' && project.run.status === 'done',
  (solved) => solved && dock.value?.getPanel('Results')?.api.setActive(),
);

watch(
  () => anisotropy.probe,
  (probe) => probe && dock.value?.getPanel('Cell')?.api.setActive(),
);
</script>

<template>
  <DockviewVue
    :components="panels"
    class="dock"
    :theme="theme"
    disable-floating-groups
    @ready="arrange"
  />
</template>

<style>
.dock {
  height: 100%;
}
</style>
