<script setup lang="ts">
import {
  DockviewVue,
  type DockviewApi,
  type DockviewReadyEvent,
  type VueComponent,
} from 'dockview-vue';
import { watch } from 'vue';
import CellPanel from './panels/CellPanel.vue';
import DetailsPanel from './panels/DetailsPanel.vue';
import HistoryPanel from './panels/HistoryPanel.vue';
import ProjectPanel from './panels/ProjectPanel.vue';
import ResultsPanel from './panels/ResultsPanel.vue';
import RosePanel from './panels/RosePanel.vue';
import StudyPanel from './panels/StudyPanel.vue';
import ViewPanel from './panels/ViewPanel.vue';
import { useAnisotropy } from './stores/anisotropy.ts';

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
let dock: DockviewApi | undefined;

function arrange({ api }: DockviewReadyEvent): void {
  dock = api;
  const add = (title: string, direction?: 'left' | 'right' | 'below' | 'within', beside = 'View') =>
    api.addPanel({
      id: title,
      title,
      component: title,
      position: direction && { direction, referencePanel: beside },
      inactive: direction === 'within',
    });
  add('View').group.header.hidden = true;
  const [project, study] = [add('Project', 'left'), add('Study', 'right')];
  const [history, details, rose] = [
    add('History', 'below'),
    add('Details', 'below', 'Project'),
    add('Rose', 'below', 'Study'),
  ];
  add('Results', 'within', 'History');
  add('Cell', 'within', 'History');
  project.api.setSize({ width: 250 });
  study.api.setSize({ width: 290 });
  for (const panel of [history, rose]) panel.api.setSize({ height: Math.round(0.3 * api.height) });
  details.api.setSize({ height: Math.round(0.56 * api.height) });
}

watch(
  () => anisotropy.probe,
  (probe) => probe && dock?.getPanel('Cell')?.api.setActive(),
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
