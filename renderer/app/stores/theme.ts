import { defineStore } from 'pinia';
import { computed, ref, watchEffect } from 'vue';

const LIGHT = {
  ink: '#1c2128',
  muted: '#5b6672',
  line: '#d5dae0',
  panel: '#ffffff',
  bar: '#f2f4f6',
  backdrop: '#e7ebef',
  accent: '#12716e',
  'on-accent': '#ffffff',
  chosen: '#dcefee',
  danger: '#b3261e',
  caution: '#8a5a00',
};
export type Colours = typeof LIGHT;

const DARK: Colours = {
  ink: '#e3e7ec',
  muted: '#98a3af',
  line: '#363d46',
  panel: '#1e2329',
  bar: '#171b20',
  backdrop: '#111418',
  accent: '#52c2bc',
  'on-accent': '#0b1f1e',
  chosen: '#1f3d3e',
  danger: '#ff8e84',
  caution: '#e3b341',
};

/** Canvases take the colours from here, and style sheets from the variables of the same names. */
export const useTheme = defineStore('theme', () => {
  const stored = localStorage.getItem('theme');
  const dark = ref(stored ? stored === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches);
  const colours = computed(() => (dark.value ? DARK : LIGHT));

  watchEffect(() => {
    const { style } = document.documentElement;
    style.colorScheme = dark.value ? 'dark' : 'light';
    for (const [role, colour] of Object.entries(colours.value))
      style.setProperty(`--${role}`, colour);
  });

  function toggle(): void {
    dark.value = !dark.value;
    localStorage.setItem('theme', dark.value ? 'dark' : 'light');
  }

  return { dark, colours, toggle };
});
