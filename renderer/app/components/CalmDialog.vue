<script setup lang="ts">
import { ref } from 'vue';
import { calmName, calmSchema } from '#engine/weather/calm.ts';
import { useImports } from '../stores/imports.ts';
import FieldsDialog from './FieldsDialog.vue';

const imports = useImports();
const texts = ref<Record<string, string>>({});
</script>

<template>
  <FieldsDialog
    v-model="texts"
    title="Calm air, to draw weather on"
    confirm="Create"
    :schema="calmSchema"
    blank=""
    :apply="(calm) => imports.generateWeather('calm air', calmName(calm))"
    @close="imports.choosingCalm = false"
  />
</template>
