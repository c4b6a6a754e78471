<script setup lang="ts">
import { ref } from 'vue';
import { z } from 'zod';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { useImports } from '../stores/imports.ts';
import FieldsDialog from './FieldsDialog.vue';

type Name = keyof typeof testSystems;

const imports = useImports();
const texts = ref<Record<string, string>>({ system: 'poisson-2d' });

const schemaFor = (name: Name) =>
  z.strictObject({
    system: z
      .enum(Object.keys(testSystems))
      .default('poisson-2d')
      .meta({ title: 'System', description: testSystems[name].description }),
    order: z
      .int('it must be a whole number')
      .min(1, 'it must be at least 1')
      .default(name === 'dense' ? 500 : 10_000)
      .meta({ title: 'Unknowns', description: 'On a grid, the nearest whole square or cube' }),
  });
</script>

<template>
  <FieldsDialog
    v-model="texts"
    title="Generate a test system"
    confirm="Generate"
    :schema="schemaFor(texts.system as Name)"
    blank=""
    :apply="({ system, order }) => imports.generate(system, order)"
    @close="imports.generating = false"
  />
</template>
