<script setup lang="ts">
import { titleOf, type Colouring } from '#engine/studies/fem/view/exhibit.ts';
import { SHAPES, useMesh } from '../stores/mesh.ts';
import ChoiceButtons from './ChoiceButtons.vue';
import NumberInput from './NumberInput.vue';

const mesh = useMesh();
const valueOf = (event: Event) => (event.target as HTMLSelectElement).value;
</script>

<template>
  <template v-if="mesh.shown">
    <select
      aria-label="Colour by"
      :value="mesh.shown.colouring"
      @change="mesh.choose({ colouring: valueOf($event) as Colouring })"
    >
      <option v-for="name in mesh.shown.colourings" :key="name" :value="name">
        {{ titleOf(name) }}
      </option>
    </select>
    <select
      v-if="mesh.shown.steps.length > 1"
      class="step"
      aria-label="Step"
      :value="mesh.shown.step"
      @change="mesh.choose({ step: Number(valueOf($event)) })"
    >
      <option v-for="(name, step) in mesh.shown.steps" :key="step" :value="step">{{ name }}</option>
    </select>
    <div v-if="mesh.shown.physics === 'elasticity'" class="row deformation">
      <label class="row">
        Deform ×
        <NumberInput :value="mesh.shown.scenery.deformation" @enter="mesh.setScale" />
      </label>
      <ChoiceButtons v-model="mesh.shape" label="Deformation" :choices="SHAPES" />
    </div>
  </template>
</template>

<style scoped>
.step {
  max-width: 90px;
}
.deformation {
  gap: 5px;
}
input {
  width: 62px;
}
</style>
