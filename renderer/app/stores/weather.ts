import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { usualLevel, type Weather } from '#engine/models/weather-model.ts';
import { loadModel } from '#engine/project/models.ts';
import { edited } from '#engine/weather/edits/edited.ts';
import { withRecentFrames } from '#engine/weather/recent-frames.ts';
import { api } from '../api.ts';
import { watchLatest } from '../latest.ts';
import { useProject } from './project.ts';
import { useWeatherEditor } from './weather-editor.ts';

const KEPT_BYTES = 2 ** 28;

/** The open weather, and the time and level at which it is shown. */
export const useWeather = defineStore('weather', () => {
  const [project, editor] = [useProject(), useWeatherEditor()];
  /** As it is in the project, with no edits. */
  const source = shallowRef<Weather>();
  /** On the timeline, in seconds since 1970. */
  const time = ref(0);
  /** By its place among the weather's levels. */
  const level = ref(0);

  watchLatest(
    () => project.weather,
    async (model) => {
      source.value = undefined;
      if (!model) return;
      const loaded = withRecentFrames(await loadModel<'weather'>(api, model), KEPT_BYTES);
      [source.value, time.value, level.value] = [loaded, loaded.times[0], usualLevel(loaded)];
    },
  );

  /** With the form's edits. */
  const shown = computed(() => source.value && edited(source.value, editor.edits));

  const span = computed(() => {
    const times = shown.value?.times ?? [0];
    return { first: times[0], last: times[times.length - 1] };
  });

  const clock = computed(() => ({ time: time.value, ...span.value }));

  function goTo(wanted: number): void {
    time.value = Math.max(span.value.first, Math.min(wanted, span.value.last));
  }
  watch(span, () => goTo(time.value));

  return { source, shown, time, level, span, clock, goTo };
});
