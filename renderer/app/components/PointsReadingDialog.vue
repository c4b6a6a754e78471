<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import { InputError } from '#engine/errors.ts';
import { READ_OPTIONS, type ReadOptions } from '#engine/models/origin.ts';
import { classTitle } from '#engine/models/points-model.ts';
import type { Model } from '#engine/project/store.ts';
import { mapValues } from '#engine/records.ts';
import { formatField } from '#engine/studies/fields.ts';
import { counted } from '#engine/wording.ts';
import { useImports } from '../stores/imports.ts';
import FieldsDialog from './FieldsDialog.vue';
import ImportButton from './ImportButton.vue';

const { model } = defineProps<{ model: Model<'points'> }>();
const imports = useImports();
const schema = READ_OPTIONS.points.pick(
  model.classes ? { nodata: true } : { nodata: true, decimal: true },
);
const texts = ref(mapValues(model.source.options, formatField));
const kept = ref((model.classes ?? []).filter((own) => own.kept).map(({ code }) => code));
const files = shallowRef(imports.filesOf(model));

async function apply(options: ReadOptions): Promise<void> {
  if (model.classes && kept.value.length === 0) throw new InputError('Keep at least one class.');
  const classes = model.classes && kept.value.toSorted((a, b) => a - b);
  await imports.readAgain(model, files.value, { ...options, ...(classes && { classes }) });
}
</script>

<template>
  <FieldsDialog
    v-model="texts"
    :title="`How to read ${model.source.file}`"
    confirm="Apply"
    :schema="schema"
    blank="as in the file"
    :apply="apply"
  >
    <fieldset v-if="model.classes">
      <legend>Classes to keep</legend>
      <label v-for="{ code, points } in model.classes" :key="code" class="row">
        <input v-model="kept" type="checkbox" :value="code" />
        <span class="spacer">{{ classTitle(code) }}</span>
        <span class="muted">{{ counted(points, 'point') }}</span>
      </label>
    </fieldset>
    <div class="row">
      <p class="muted spacer">
        {{
          files.length > 0
            ? `${files.map(({ name }) => name).join(', ')} will be read again, and added beside these points.`
            : 'The project holds only what was kept, so choose the file again, with any .prj.'
        }}
      </p>
      <ImportButton @files="files = $event">Choose file</ImportButton>
    </div>
  </FieldsDialog>
</template>

<style scoped>
fieldset {
  max-height: 40vh;
  margin: 0;
  padding: 0;
  border: none;
  overflow: auto;
}
legend {
  padding: 0 0 4px;
}
label {
  gap: 5px;
  height: 24px;
}
p {
  overflow-wrap: anywhere;
}
</style>
