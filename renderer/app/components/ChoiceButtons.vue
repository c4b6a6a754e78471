<script setup lang="ts" generic="Choice extends string">
defineProps<{ label: string; choices: Record<Choice, string> }>();
const chosen = defineModel<Choice>({ required: true });
</script>

<template>
  <div role="group" :aria-label="label">
    <button
      v-for="(title, choice) in choices"
      :key="choice"
      type="button"
      :aria-pressed="chosen === choice"
      @click="chosen = choice as Choice"
    >
      {{ title }}
    </button>
  </div>
</template>

<style scoped>
div {
  display: flex;
  flex: none;
}
button {
  flex: auto;
  height: auto;
  min-height: 28px;
  line-height: 1.15;
  white-space: normal;
  margin-left: -1px;
  border-radius: 0;
}
button:first-child {
  border-radius: 5px 0 0 5px;
}
button:last-child {
  border-radius: 0 5px 5px 0;
}
button[aria-pressed='true'] {
  z-index: 1;
  border-color: var(--accent);
  background: var(--chosen);
}
</style>
