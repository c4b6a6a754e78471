import { defineStore } from 'pinia';
import { computed, reactive, shallowRef, watch } from 'vue';
import type { Place } from '#engine/geography/sphere.ts';
import type { Layers } from '../../views/map/layers.ts';
import type { Camera } from '../../views/map/lens.ts';
import { paletteFor } from '../../views/map/palette.ts';
import { useTheme } from './theme.ts';
import { useWeather } from './weather.ts';

/** What the maps have in common: where they look, and what they show. */
export const useMap = defineStore('map', () => {
  const [weather, theme] = [useWeather(), useTheme()];
  const camera = shallowRef<Camera>();
  const hovered = shallowRef<Place | null>(null);
  const layers = reactive<Layers>({
    birds: true,
    wind: true,
    speed: false,
    rain: true,
    isobars: true,
    night: true,
  });
  const palette = computed(() => paletteFor(theme.dark));

  watch(
    () => weather.source,
    () => ([camera.value, hovered.value] = [undefined, null]),
  );

  return { camera, hovered, layers, palette };
});
