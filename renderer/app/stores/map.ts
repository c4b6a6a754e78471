import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import type { Place } from '#engine/geography/sphere.ts';
import type { Layers } from '../../views/map/layers.ts';
import type { Framing } from '../../views/map/lens.ts';
import { paletteFor } from '../../views/map/palette.ts';
import { useTheme } from './theme.ts';
import { useWeather } from './weather.ts';

export type Side = 'main' | 'other';

/** What the maps have in common: where they look, and what they show. */
export const useMap = defineStore('map', () => {
  const [weather, theme] = [useWeather(), useTheme()];
  const framing = shallowRef<Framing>();
  const hovered = shallowRef<{ side: Side; place: Place } | null>(null);
  /** The bird that is followed, counted from 0, and the map whose diary of it is read. */
  const followed = shallowRef<{ side: Side; bird: number }>();
  const takePicture = ref<() => Promise<Blob>>();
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
    () => ([framing.value, hovered.value, followed.value] = [undefined, null, undefined]),
  );

  return { framing, hovered, followed, layers, palette, takePicture };
});
