import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { messageOf } from '#engine/errors.ts';

export interface Notice {
  kind: 'info' | 'error';
  text: string;
  action?: { label: string; run: () => void };
}

const INFO_MS = 6000;

export const useNotices = defineStore('notices', () => {
  const list = shallowRef<Notice[]>([]);

  function dismiss(notice: Notice): void {
    list.value = list.value.filter((other) => other !== notice);
  }

  function show(notice: Notice): void {
    list.value = [...list.value.filter(({ text }) => text !== notice.text), notice].slice(-4);
    if (notice.kind === 'info') setTimeout(() => dismiss(notice), INFO_MS);
  }

  const inform = (text: string, action?: Notice['action']) => show({ kind: 'info', text, action });
  const fail = (error: unknown, action?: Notice['action']) =>
    show({ kind: 'error', text: messageOf(error), action });

  return { list, dismiss, inform, fail };
});
