<script setup lang="ts">
import { useId } from 'vue';
import { useImports } from '../stores/imports.ts';
import { useSetup } from '../stores/setup.ts';
import ImportButton from './ImportButton.vue';

const [setup, imports, id] = [useSetup(), useImports(), useId()];
</script>

<template>
  <div v-for="input in setup.furtherInputs" :key="input.name" class="field">
    <label :for="id + input.name">{{ input.title }}</label>
    <div class="row">
      <select
        :id="id + input.name"
        :value="input.chosen"
        :aria-describedby="`${id}${input.name}-help`"
        @change.stop="
          setup.setInput(input.name, Number(($event.target as HTMLSelectElement).value))
        "
      >
        <option value="">none</option>
        <option v-for="model in input.candidates" :key="model.id" :value="model.id">
          {{ model.name }}
        </option>
      </select>
      <ImportButton
        title="Import a file for it"
        :aria-label="`Import the ${input.title.toLowerCase()}`"
        @files="imports.importInput(input, $event)"
      />
    </div>
    <p :id="`${id}${input.name}-help`" class="muted">{{ input.description }}.</p>
  </div>
</template>

<style scoped>
.row {
  gap: 4px;
}
select {
  flex: 1;
  min-width: 0;
}
</style>
