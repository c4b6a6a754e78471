import { defineStore } from 'pinia';
import { reactive, ref, watch } from 'vue';
import { DAY, HOUR, parseTime } from '#engine/weather/time.ts';
import { useProject } from './project.ts';
import { useStudy } from './study.ts';
import { useWeather } from './weather.ts';

/** In hours a second. */
export const SPEEDS = {
  '1 h/s': 1,
  '3 h/s': 3,
  '6 h/s': 6,
  '12 h/s': 12,
  '1 day/s': 24,
  '3 days/s': 72,
};
/** A machine that takes longer over a frame plays more slowly, and does not leap. */
const LONGEST_FRAME_SECONDS = 0.4;

/** Plays and steps the weather's time. */
export const useTimeline = defineStore('timeline', () => {
  const [project, study, weather] = [useProject(), useStudy(), useWeather()];
  const playing = ref(false);
  const speed = ref(12);
  /** Playing waits while any of these has yet to show the time. */
  const lagging = reactive(new Set<string>());

  watch(playing, (isPlaying, _, onCleanup) => {
    if (!isPlaying) return;
    let last = performance.now();
    let request = requestAnimationFrame(function tick() {
      request = requestAnimationFrame(tick);
      if (lagging.size > 0) return;
      const seconds = Math.min((performance.now() - last) / 1000, LONGEST_FRAME_SECONDS);
      last = performance.now();
      weather.goTo(weather.time + seconds * speed.value * HOUR);
      playing.value = weather.time < weather.span.last;
    });
    onCleanup(() => cancelAnimationFrame(request));
  });
  watch(
    () => weather.source,
    () => (playing.value = false),
    { flush: 'sync' },
  );

  // A run that has just ended plays, unless the user has moved to a time of their own.
  watch([() => study.progress !== null, () => project.run], ([, run], [wasRunning, before]) => {
    if (!wasRunning || run === before || run?.status !== 'done' || !project.weather) return;
    const { from } = run.parameters;
    const start = typeof from === 'string' ? parseTime(from) : weather.span.first;
    if (weather.time > start) return;
    weather.goTo(start);
    playing.value = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  });

  function togglePlaying(): void {
    if (!playing.value && weather.time === weather.span.last) weather.goTo(weather.span.first);
    playing.value = !playing.value;
  }

  function pauseAt(time: number): void {
    playing.value = false;
    weather.goTo(time);
  }

  /** To a whole hour. */
  function step(hours: number): void {
    const round = hours > 0 ? Math.floor : Math.ceil;
    pauseAt((round(weather.time / HOUR) + hours) * HOUR);
  }

  function press(event: KeyboardEvent): void {
    const hours = event.shiftKey ? DAY / HOUR : 1;
    const actions: Partial<Record<string, () => void>> = {
      ' ': togglePlaying,
      ArrowLeft: () => step(-hours),
      ArrowRight: () => step(hours),
      Home: () => pauseAt(-Infinity),
      End: () => pauseAt(Infinity),
    };
    const action = actions[event.key];
    if (!action || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  return { playing, speed, lagging, togglePlaying, pauseAt, step, press };
});
