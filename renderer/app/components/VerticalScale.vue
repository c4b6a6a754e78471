<script setup lang="ts">
import { InputError } from '#engine/errors.ts';
import NumberInput from './NumberInput.vue';

const factor = defineModel<number>({ required: true });

function enter(text: string): void {
  const value = Number(text.replace(',', '.'));
  if (!(value > 0 && value <= 1e12))
    throw new InputError('The vertical scale must be a number above 0.');
  factor.value = value;
}
</script>

<template>
  <label class="row">Vertical scale × <NumberInput :value="factor" @enter="enter" /></label>
</template>

<style scoped>
label {
  gap: 4px;
}
label.row input {
  width: 52px;
  height: 20px;
  padding: 0 4px;
}
</style>
