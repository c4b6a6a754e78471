<script setup lang="ts">
import { onMounted, ref } from 'vue';
import CalmDialog from './components/CalmDialog.vue';
import GenerateDialog from './components/GenerateDialog.vue';
import NoticeList from './components/NoticeList.vue';
import ReadingDialog from './components/ReadingDialog.vue';
import TopBar from './components/TopBar.vue';
import PanelDock from './PanelDock.vue';
import { startUp } from './start-up.ts';
import { useImports } from './stores/imports.ts';

const imports = useImports();
const dragging = ref(false);

function drag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  dragging.value = true;
}

async function drop({ dataTransfer }: DragEvent): Promise<void> {
  dragging.value = false;
  await imports.importFiles([...(dataTransfer?.files ?? [])]);
}

onMounted(startUp);
</script>

<template>
  <div class="workbench" @dragover="drag" @drop.prevent="drop">
    <TopBar />
    <PanelDock />
    <NoticeList />
    <ReadingDialog v-if="imports.rereading" />
    <GenerateDialog v-if="imports.generating" />
    <CalmDialog v-if="imports.choosingCalm" />
    <div v-if="dragging" class="drop" @dragleave="dragging = false">Drop to add to the project</div>
  </div>
</template>

<style scoped>
.workbench {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
}
.drop {
  position: fixed;
  inset: 0;
  z-index: 1002;
  display: grid;
  place-items: center;
  border: 3px dashed var(--accent);
  font-size: 20px;
  background: color-mix(in srgb, var(--panel) 80%, transparent);
}
</style>
