<script setup lang="ts">
import {
  DockviewVue,
  type DockviewApi,
  type DockviewReadyEvent,
  type VueComponent,
} from 'dockview-vue';
import { shallowRef, watch } from 'vue';
import { CALM } from '#engine/weather/calm.ts';
import LayersPanel from '../editors/weather/LayersPanel.vue';
import BirdPanel from './panels/BirdPanel.vue';
import CellPanel from './panels/CellPanel.vue';
import ChartsPanel from './panels/ChartsPanel.vue';
import ColumnsPanel from './panels/ColumnsPanel.vue';
import ConvergencePanel from './panels/ConvergencePanel.vue';
import DetailsPanel from './panels/DetailsPanel.vue';
import DisplayPanel from './panels/DisplayPanel.vue';
import HistoryPanel from './panels/HistoryPanel.vue';
import NodePanel from './panels/NodePanel.vue';
import ProjectPanel from './panels/ProjectPanel.vue';
import ReactionsPanel from './panels/ReactionsPanel.vue';
import ResultsPanel from './panels/ResultsPanel.vue';
import RosePanel from './panels/RosePanel.vue';
import StudyPanel from './panels/StudyPanel.vue';
import ValidationPanel from './panels/ValidationPanel.vue';
import ViewPanel from './panels/ViewPanel.vue';
import { useAnisotropy } from './stores/anisotropy.ts';
import { useMap } from './stores/map.ts';
import { useProbe } from './stores/probe.ts';
import { useProject } from './stores/project.ts';
import { useStudy } from './stores/study.ts';
import { useWeatherEditor } from './stores/weather-editor.ts';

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
  Display: DisplayPanel,
  Convergence: ConvergencePanel,
  Reactions: ReactionsPanel,
  Node: NodePanel,
  Layers: LayersPanel,
  Charts: ChartsPanel,
  Bird: BirdPanel,
  Columns: ColumnsPanel,
  Validation: ValidationPanel,
} as unknown as Record<string, VueComponent>;
const MESH_PANELS = ['Display', 'Convergence', 'Reactions', 'Node'];
/** Some studies have panels of their own: one under the form, and others beside the history. */
const OWN_PANELS: Partial<Record<string, string[]>> = {
  anisotropy: ['Rose', 'Cell'],
  fem: MESH_PANELS,
  meshfree: MESH_PANELS,
  interpolate: ['', 'Columns', 'Validation'],
  migrate: ['', 'Charts', 'Bird'],
};
const [project, study, anisotropy, probe] = [useProject(), useStudy(), useAnisotropy(), useProbe()];
const editor = useWeatherEditor();
const map = useMap();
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

watch(
  [() => dock.value, () => OWN_PANELS[project.study?.kind ?? '']],
  ([api, wanted], [, before]) => {
    for (const name of before ?? []) api?.getPanel(name)?.api.close();
    if (!api || !wanted) return;
    if (wanted[0])
      add(wanted[0], 'below', 'Study', { initialHeight: Math.round(0.3 * api.height) });
    for (const name of wanted.slice(1)) add(name, 'within', 'History');
  },
);

watch([() => dock.value, () => project.weather !== undefined], ([api, isWeather]) => {
  if (isWeather) add('Layers', 'within', 'Details');
  else api?.getPanel('Layers')?.api.close();
});

/** A panel comes forward when there is something new in it. */
function raise(name: string, news: () => unknown): void {
  watch(news, (isNew) => isNew && dock.value?.getPanel(name)?.api.setActive(), { flush: 'post' });
}
raise(
  'Results',
  () =>
    /^(solve|fem|meshfree|migrate)$/.test(project.run?.kind ?? '') &&
    project.run?.status === 'done' &&
    project.run.id,
);
raise('Convergence', () => study.progress !== null);
raise('Layers', () => editor.layer && String(editor.selected));
raise('Layers', () => editor.tool !== 'select');
raise('Layers', () => project.weather?.source.file.startsWith(CALM) && project.weather.id);
raise('Details', () => project.weather && project.run?.id);
raise('Columns', () => project.points && !project.run && project.study?.id);
raise('Validation', () => project.points && project.run?.status === 'done');
raise('Cell', () => anisotropy.probe);
raise('Bird', () => map.followed);
raise('Node', () => probe.pinned?.readings.label);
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
