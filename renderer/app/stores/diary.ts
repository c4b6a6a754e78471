import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import { formatNumber } from '#engine/wording.ts';
import { useMap, type Side } from './map.ts';
import { usePane } from './panes.ts';
import { useScenarios } from './scenarios.ts';
import { useWeather } from './weather.ts';

/** The nights of the bird that is followed. */
export const useDiary = defineStore('diary', () => {
  const [map, scenarios, weather] = [useMap(), useScenarios(), useWeather()];
  const panes = { main: usePane('main'), other: usePane('other') };
  const problem = ref<string>();

  const side = computed<Side>({
    get: () => (scenarios.other && map.followed?.side) ?? 'main',
    set: (chosen) => (map.followed = map.followed && { ...map.followed, side: chosen }),
  });
  const sides = computed(
    () => scenarios.other && { main: scenarios.main.title, other: scenarios.other.title },
  );
  const birds = computed(() => panes[side.value].flight?.parameters.birds);
  const open = computed(() => {
    const { diary } = panes[side.value];
    return diary?.bird === map.followed?.bird ? diary : undefined;
  });
  const nights = computed(() => {
    const { nights = [], times = [] } = open.value ?? {};
    return nights.map((night) => ({ ...night, time: times[night.hour] }));
  });
  /** The time of the last decision that the timeline has reached. */
  const tonight = computed(() => nights.value.findLast(({ time }) => time <= weather.time)?.time);

  const hint = computed(() => {
    if (birds.value === undefined || panes[side.value].problem)
      return 'Once the form can be run, click a bird on the map.';
    if (!map.followed)
      return 'Click a bird on the map, or type its number, to read why it flew or waited each night.';
    return map.followed.bird < birds.value ? 'Flying the bird…' : 'This flock has no such bird.';
  });

  /** People count from 1. A blank lets go. */
  function choose(text: string): void {
    const number = Number(text.replace(/[\s,]/g, ''));
    if (text.trim() === '') [map.followed, problem.value] = [undefined, undefined];
    else if (Number.isInteger(number) && number >= 1 && number <= (birds.value ?? Infinity))
      map.followed = { side: side.value, bird: number - 1 };
    else problem.value = `Give a whole number from 1 to ${formatNumber(birds.value ?? 1)}.`;
  }
  watch(
    () => map.followed,
    () => (problem.value = undefined),
  );

  return { side, sides, open, nights, tonight, hint, problem, choose };
});
