<script setup lang="ts">
import { Pause, Play, SkipBack, StepBack, StepForward } from '@lucide/vue';
import { computed } from 'vue';
import { formatTime, HOUR } from '#engine/weather/time.ts';
import { dateMarks } from '../../views/map/date-marks.ts';
import { SPEEDS, useTimeline } from '../stores/timeline.ts';
import { useWeather } from '../stores/weather.ts';

const [weather, timeline] = [useWeather(), useTimeline()];
const isInstant = computed(() => weather.span.first === weather.span.last);
const marks = computed(() => dateMarks(weather.span.first, weather.span.last));
const now = computed(() => `${formatTime(weather.time)} UTC`);
</script>

<template>
  <fieldset class="row timeline" :disabled="isInstant" aria-label="Timeline">
    <div class="row keys">
      <button
        class="quiet"
        aria-label="To the start"
        title="To the start (Home)"
        @click="timeline.pauseAt(-Infinity)"
      >
        <SkipBack />
      </button>
      <button
        class="quiet"
        aria-label="An hour back"
        title="An hour back (←, or a day with Shift)"
        @click="timeline.step($event.shiftKey ? -24 : -1)"
      >
        <StepBack />
      </button>
      <button
        class="primary"
        :aria-label="timeline.playing ? 'Pause' : 'Play'"
        :title="`${timeline.playing ? 'Pause' : 'Play'} (Space)`"
        @click="timeline.togglePlaying()"
      >
        <Pause v-if="timeline.playing" /><Play v-else />
      </button>
      <button
        class="quiet"
        aria-label="An hour on"
        title="An hour on (→, or a day with Shift)"
        @click="timeline.step($event.shiftKey ? 24 : 1)"
      >
        <StepForward />
      </button>
    </div>
    <strong data-testid="time">{{ now }}</strong>
    <span v-if="isInstant" class="spacer muted clipped">This weather has one time only.</span>
    <div v-else class="spacer track">
      <input
        type="range"
        aria-label="Time"
        :min="weather.span.first"
        :max="weather.span.last"
        :step="HOUR / 4"
        :value="weather.time"
        :aria-valuetext="now"
        @input="timeline.pauseAt(Number(($event.target as HTMLInputElement).value))"
        @keydown="timeline.press"
      />
      <div class="marks" aria-hidden="true">
        <span v-for="{ share, label } in marks" :key="share" :style="{ left: `${100 * share}%` }">{{
          label
        }}</span>
      </div>
    </div>
    <select v-model="timeline.speed" aria-label="Speed">
      <option v-for="(hours, name) in SPEEDS" :key="name" :value="hours">{{ name }}</option>
    </select>
  </fieldset>
</template>

<style scoped>
.timeline {
  flex: none;
  min-width: 0;
  margin: 0;
  padding: 3px 10px 3px 4px;
  border: none;
  border-top: 1px solid var(--line);
  white-space: nowrap;
  background: var(--panel);
}
.keys {
  gap: 0;
}
.keys button {
  padding: 0 6px;
}
.keys .primary {
  padding: 0 10px;
}
.track {
  min-width: 60px;
  margin: 0 6px;
  container-type: inline-size;
}
input {
  display: block;
  width: 100%;
  height: 18px;
  margin: 0;
}
.marks {
  position: relative;
  height: 14px;
  margin: 0 8px;
  font-size: 10px;
  color: var(--muted);
}
.marks span {
  position: absolute;
  translate: -50%;
}
.marks span::before {
  content: '';
  position: absolute;
  top: -4px;
  left: 50%;
  height: 4px;
  border-left: 1px solid var(--muted);
}
@container (width < 320px) {
  .marks span:nth-child(even) {
    display: none;
  }
}
</style>
