<script setup lang="ts">
import { ref } from 'vue';
import { z } from 'zod';
import { messageOf } from '#engine/errors.ts';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { parseFields } from '#engine/studies/fields.ts';
import { useImports } from '../stores/imports.ts';
import ModalDialog from './ModalDialog.vue';
import SchemaFields from './SchemaFields.vue';

type Name = keyof typeof testSystems;

const imports = useImports();
const texts = ref<Record<string, string>>({ system: 'poisson-2d' });
const problem = ref('');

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

async function generate(): Promise<void> {
  try {
    const { system, order } = parseFields(schemaFor(texts.value.system as Name), texts.value);
    await imports.generate(system, order);
    imports.generating = false;
  } catch (error) {
    problem.value = messageOf(error);
  }
}
</script>

<template>
  <ModalDialog
    title="Generate a test system"
    confirm="Generate"
    @confirm="generate"
    @close="imports.generating = false"
  >
    <SchemaFields v-model="texts" :schema="schemaFor(texts.system as Name)" blank="" />
    <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
  </ModalDialog>
</template>
