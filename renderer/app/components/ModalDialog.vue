<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue';

defineProps<{ title: string; confirm: string }>();
const emit = defineEmits<{ confirm: []; close: [] }>();
const dialog = useTemplateRef('dialog');
onMounted(() => dialog.value?.showModal());
</script>

<template>
  <dialog ref="dialog" class="floating" :aria-label="title" @close="emit('close')">
    <form class="panel" @submit.prevent="emit('confirm')">
      <h2>{{ title }}</h2>
      <slot />
      <div class="row">
        <span class="spacer" />
        <button type="button" @click="emit('close')">Cancel</button>
        <button class="primary">{{ confirm }}</button>
      </div>
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  width: 400px;
  padding: 6px;
  color: inherit;
}
dialog::backdrop {
  background: #0006;
}
</style>
