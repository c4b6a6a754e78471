<script setup lang="ts">
import { ref, watch } from 'vue';

const props = defineProps<{ value?: number }>();
const emit = defineEmits<{ enter: [text: string] }>();

// What is being typed outlasts a redrawing of the panel.
const text = ref('');
watch(
  () => props.value,
  (value) => (text.value = value === undefined ? '' : String(Number(value.toPrecision(9)))),
  { immediate: true },
);
</script>

<template>
  <input v-model="text" inputmode="decimal" @change="emit('enter', text)" />
</template>
