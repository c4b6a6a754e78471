<script setup lang="ts">
import { Download, Grid3x3, Moon, Sun } from '@lucide/vue';
import icon from '../../../resources/icon.svg';
import { EXAMPLES } from '../start-up.ts';
import { useExports } from '../stores/exports.ts';
import { useImports } from '../stores/imports.ts';
import { useProject } from '../stores/project.ts';
import { useTheme } from '../stores/theme.ts';
import DropdownChoices from './DropdownChoices.vue';
import ImportButton from './ImportButton.vue';

const [project, imports, exports, theme] = [useProject(), useImports(), useExports(), useTheme()];
</script>

<template>
  <header class="row">
    <img :src="icon" alt="" width="22" height="22" />
    <strong>Fieldbench</strong>
    <span class="name clipped" :title="project.session?.path">{{ project.session?.name }}</span>
    <span class="spacer" />
    <span v-if="imports.reading" class="row muted" role="status"
      ><progress v-bind="imports.fraction ? { value: imports.fraction } : {}" /> Reading
      {{ imports.reading }}…</span
    >
    <button v-if="imports.fraction" @click="imports.cancel">Stop reading</button>
    <ImportButton
      title="A landscape, points, a mesh, a matrix or weather"
      @files="imports.importFiles"
      >Import</ImportButton
    >
    <DropdownChoices :choices="EXAMPLES">Examples</DropdownChoices>
    <button @click="imports.generating = true"><Grid3x3 /> Test system</button>
    <DropdownChoices :choices="exports.choices"><Download /> Export</DropdownChoices>
    <button
      class="quiet"
      :aria-label="theme.dark ? 'Light theme' : 'Dark theme'"
      :title="theme.dark ? 'Light theme' : 'Dark theme'"
      @click="theme.toggle()"
    >
      <Sun v-if="theme.dark" /><Moon v-else />
    </button>
  </header>
</template>

<style scoped>
header {
  padding: 6px 10px;
  border-bottom: 1px solid var(--line);
}
.name {
  color: var(--muted);
}
</style>
