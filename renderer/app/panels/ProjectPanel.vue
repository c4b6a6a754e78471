<script setup lang="ts">
import {
  Boxes,
  ChartScatter,
  ChevronDown,
  ChevronRight,
  CircleCheck,
  CircleDashed,
  CircleX,
  FlaskConical,
  Grid3x3,
  Mountain,
  Plus,
  Route,
  Wind,
} from '@lucide/vue';
import { TreeItem, TreeRoot } from 'reka-ui';
import { computed, ref, type Component } from 'vue';
import { subjectIn } from '#engine/project/models.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import { parametersOf } from '../run-words.ts';
import { useImports } from '../stores/imports.ts';
import { useProject, type Selection } from '../stores/project.ts';

interface Node extends Selection {
  label: string;
  detail?: string;
  icon: Component;
  children?: Node[];
}

/** The history lists them all. */
const RUNS_SHOWN = 20;
const ICONS = {
  landscape: Mountain,
  matrix: Grid3x3,
  mesh: Boxes,
  weather: Wind,
  tracks: Route,
  points: ChartScatter,
};
const [project, imports] = [useProject(), useImports()];
const keyOf = ({ kind, id }: Selection) => `${kind} ${id}`;
const collapsed = ref<string[]>([]);

const nodes = computed((): Node[] => {
  const { models, studies, runs } = project.contents;
  const runsOf = (study: number) =>
    runs
      .filter((run) => run.study === study)
      .slice(0, RUNS_SHOWN)
      .map((run): Node => {
        const icon =
          run.status === 'done' ? CircleCheck : run.status === 'running' ? CircleDashed : CircleX;
        return {
          kind: 'run',
          id: run.id,
          label: `Run ${run.id}`,
          detail: run.status === 'done' ? parametersOf(run) : run.status,
          icon,
        };
      });
  return models.map(({ id, name, kind }) => ({
    kind: 'model',
    id,
    label: name,
    icon: ICONS[kind],
    children: studies
      .filter((study) => subjectIn(study) === id)
      .map((study) => ({
        kind: 'study',
        id: study.id,
        label: studyNamed(study.kind).title,
        icon: FlaskConical,
        children: runsOf(study.id),
      })),
  }));
});

const branches = computed(() =>
  nodes.value.flatMap((node) => [node, ...(node.children ?? [])]).map(keyOf),
);
const expanded = computed({
  get: () => branches.value.filter((key) => !collapsed.value.includes(key)),
  set: (open) => (collapsed.value = branches.value.filter((key) => !open.includes(key))),
});
const selected = computed({
  get: () => project.selection as Node | undefined,
  set: (node) => (project.selection = node && { kind: node.kind, id: node.id }),
});

/** A click selects. Only the arrow, or an arrow key, folds a branch. */
function keepOpen(event: CustomEvent<{ originalEvent: Event }>): void {
  if (event.detail.originalEvent.type === 'click') event.preventDefault();
}
</script>

<template>
  <div class="table-panel">
    <p v-if="nodes.length === 0" class="hint">
      Models, studies and runs will be listed here. Import a landscape, points, a mesh, a matrix or
      weather to begin.
    </p>
    <TreeRoot
      v-else
      v-slot="{ flattenItems }"
      v-model="selected"
      v-model:expanded="expanded"
      :items="nodes"
      :get-key="keyOf"
      selection-behavior="replace"
      aria-label="Project"
    >
      <TreeItem
        v-for="{ _id, bind, level, value } in flattenItems"
        :key="_id"
        v-slot="{ isExpanded, handleToggle }"
        v-bind="bind"
        class="row"
        :style="{ paddingLeft: `${14 * level - 10}px` }"
        @toggle="keepOpen"
      >
        <span class="fold" @click.stop="handleToggle">
          <component :is="isExpanded ? ChevronDown : ChevronRight" v-if="value.children?.length" />
        </span>
        <component :is="value.icon" />
        <span :class="value.detail ? 'whole' : 'clipped'" :title="value.label">{{
          value.label
        }}</span>
        <span class="muted clipped" :title="value.detail">{{ value.detail }}</span>
      </TreeItem>
    </TreeRoot>
    <button
      class="quiet calm"
      title="Weather with no wind, to draw on"
      @click="imports.choosingCalm = true"
    >
      <Plus /> New calm air
    </button>
  </div>
</template>

<style scoped>
ul {
  margin: 6px;
  padding: 0;
}
:deep(li) {
  gap: 5px;
  height: 26px;
  padding-right: 6px;
  border-radius: 5px;
  cursor: pointer;
}
:deep(li[data-selected]) {
  background: var(--chosen);
}
svg {
  color: var(--muted);
}
.fold {
  display: flex;
  flex: 0 0 15px;
}
.calm {
  flex: none;
  align-self: start;
  margin: auto 6px 6px;
  color: var(--muted);
}
.whole {
  white-space: nowrap;
}
</style>
