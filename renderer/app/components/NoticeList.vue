<script setup lang="ts">
import { CircleAlert, Info, X } from '@lucide/vue';
import { useNotices, type Notice } from '../stores/notices.ts';

const notices = useNotices();

function act(notice: Notice): void {
  notices.dismiss(notice);
  notice.action?.run();
}
</script>

<template>
  <div class="notices">
    <div
      v-for="notice in notices.list"
      :key="notice.text"
      class="floating row"
      :class="notice.kind"
      :role="notice.kind === 'error' ? 'alert' : 'status'"
    >
      <CircleAlert v-if="notice.kind === 'error'" /><Info v-else />
      <p class="spacer">{{ notice.text }}</p>
      <button v-if="notice.action" @click="act(notice)">{{ notice.action.label }}</button>
      <button class="quiet" aria-label="Dismiss" @click="notices.dismiss(notice)"><X /></button>
    </div>
  </div>
</template>

<style scoped>
.notices {
  position: fixed;
  top: 90px;
  left: 50%;
  z-index: 1001;
  display: grid;
  gap: 8px;
  width: min(620px, 90vw);
  translate: -50%;
}
.row {
  padding: 6px 6px 6px 12px;
  overflow-wrap: anywhere;
}
.error {
  border-color: var(--danger);
}
.error > svg {
  color: var(--danger);
}
</style>
