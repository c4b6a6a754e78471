import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { messageOf } from '#engine/errors.ts';
import { edited } from '#engine/weather/edits/edited.ts';
import { withRecentFrames } from '#engine/weather/recent-frames.ts';
import { counted, formatNumber } from '#engine/wording.ts';
import type { Lens, Pixel } from '../../views/map/lens.ts';
import type { DatedDiary, LiveFlock } from '../../views/map/live-flock.ts';
import type { MapScene } from '../../views/map/map-scene.ts';
import { momentOf, type Moment } from '../../views/map/moment.ts';
import { watchLatest } from '../latest.ts';
import { useMap, type Side } from './map.ts';
import { useProject } from './project.ts';
import { identityOf, useScenarios, type Flight } from './scenarios.ts';
import { useTimeline } from './timeline.ts';
import { useWeather } from './weather.ts';

/** The birds are flown afresh once the form has been left alone for this long. */
const SETTLE_MS = 250;

/** The weather and the birds on one of the two maps. */
function pane(side: Side) {
  const [project, weather, timeline] = [useProject(), useWeather(), useTimeline()];
  const [scenarios, map] = [useScenarios(), useMap()];
  const scene = shallowRef<MapScene>();
  const moment = shallowRef<Moment>();
  const flock = shallowRef<LiveFlock>();
  const diary = shallowRef<DatedDiary>();
  const problem = ref<string>();
  const tasks = ref(0);

  const scenario = computed(() => scenarios[side]);
  const flight = computed<Flight | undefined>((last) =>
    identityOf(last) === identityOf(scenario.value?.flight) ? last : scenario.value?.flight,
  );
  const shown = computed(() => {
    const own =
      side === 'main'
        ? weather.shown
        : scenario.value &&
          weather.source &&
          edited(weather.source, flight.value?.parameters.edits);
    return own && withRecentFrames(own, 0);
  });

  /** The timeline waits for the task. */
  async function lagging(task: () => Promise<void>): Promise<void> {
    tasks.value++;
    await task().finally(() => tasks.value--);
  }
  const isBusy = computed(() => tasks.value > 0);
  watch(isBusy, (busy) => timeline.lagging[busy ? 'add' : 'delete'](side), { flush: 'sync' });

  watchLatest(
    () => [shown.value, weather.time, weather.level, flight.value?.parameters.wind] as const,
    ([own, time, level, wind]) =>
      lagging(async () => {
        moment.value = own && (await momentOf(own, time, level, wind === 'still'));
      }),
  );

  /** A flight that cannot be flown says why on its map, and leaves the weather on show. */
  function refuse(error: unknown): void {
    problem.value = messageOf(error);
    scene.value?.clear();
    void flock.value?.close();
    flock.value = undefined;
  }

  watch([flight, scene, () => weather.source], ([wanted, stage, source], _, onCleanup) => {
    const wait = flock.value || isBusy.value ? SETTLE_MS : 0;
    let [isStale, own]: [boolean, LiveFlock?] = [false];
    onCleanup(() => {
      isStale = true;
      void own?.close();
    });
    [flock.value, problem.value] = [undefined, undefined];
    if (!wanted || !stage || !source) return stage?.clear();
    void lagging(async () => {
      await new Promise((resolve) => setTimeout(resolve, wait));
      const { planned } = await import('../flight-plan.ts');
      const { LiveFlock } = await import('../../views/map/live-flock.ts');
      const plan = !isStale && (await planned(project.contents, source, wanted));
      if (plan && !isStale) flock.value = own = new LiveFlock(stage, plan, wanted.parameters.birds);
    }).catch((error: unknown) => isStale || refuse(error));
  });

  watch([flock, () => weather.time], ([live, time]) => {
    if (live) lagging(() => live.show(time)).catch(refuse);
  });

  watchLatest(
    () => [flock.value, flight.value, map.followed?.bird] as const,
    async ([live, wanted, bird]) => {
      if (bird === undefined || bird >= (wanted?.parameters.birds ?? 0)) diary.value = undefined;
      else diary.value = (await live?.diaryOf(bird)) ?? diary.value;
    },
  );

  /** A click beside every bird lets go. */
  async function pick(lens: Lens, pixel: Pixel): Promise<void> {
    if (!flock.value || !map.layers.birds) return;
    const bird = await flock.value.birdAt(lens, pixel);
    map.followed = bird === undefined ? undefined : { side, bird };
  }

  const drawn = computed<number | undefined>((last) => flock.value?.count ?? last);
  const census = computed(() => {
    const birds = flight.value?.parameters.birds;
    if (problem.value || birds === undefined || drawn.value === undefined) return undefined;
    return drawn.value < birds
      ? `A sample: the first ${formatNumber(drawn.value)} of ${counted(birds, 'bird')}`
      : counted(birds, 'bird');
  });

  return { scenario, flight, scene, shown, moment, flock, diary, problem, census, isBusy, pick };
}

const stores = {
  main: defineStore('main pane', () => pane('main')),
  other: defineStore('other pane', () => pane('other')),
};

export const usePane = (side: Side) => stores[side]();
