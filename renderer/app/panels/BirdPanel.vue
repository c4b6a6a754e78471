<script setup lang="ts">
import { X } from '@lucide/vue';
import { useTemplateRef, watch } from 'vue';
import { formatTime } from '#engine/weather/time.ts';
import ChoiceButtons from '../components/ChoiceButtons.vue';
import NumberInput from '../components/NumberInput.vue';
import { useDiary } from '../stores/diary.ts';
import { useMap } from '../stores/map.ts';
import { useTimeline } from '../stores/timeline.ts';

const [diary, map, timeline] = [useDiary(), useMap(), useTimeline()];
const list = useTemplateRef('list');

watch(
  () => diary.tonight,
  () => list.value?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <div class="table-panel">
    <div class="row head">
      <label class="row">
        Bird number
        <NumberInput :value="map.followed && map.followed.bird + 1" @enter="diary.choose" />
      </label>
      <ChoiceButtons
        v-if="map.followed && diary.sides"
        v-model="diary.side"
        label="Diary on the map of"
        :choices="diary.sides"
      />
      <span v-if="diary.problem" class="spacer problem" role="alert">{{ diary.problem }}</span>
      <span v-else class="spacer clipped" data-testid="fate" :title="diary.open?.fate">{{
        diary.open?.fate
      }}</span>
      <button
        v-if="map.followed"
        class="quiet"
        aria-label="Let the bird go"
        title="Let the bird go"
        @click="diary.choose('')"
      >
        <X />
      </button>
    </div>
    <div v-if="diary.open" ref="list" class="nights">
      <table aria-label="Diary">
        <tbody>
          <tr
            v-for="night in diary.nights"
            :key="night.time"
            tabindex="0"
            :aria-current="night.time === diary.tonight"
            @click="timeline.pauseAt(night.time)"
            @keydown.enter="timeline.pauseAt(night.time)"
          >
            <td>{{ formatTime(night.time) }} <span class="muted">UTC</span></td>
            <td>
              <i :style="{ background: map.palette.birds[night.flew ? 'flying' : 'grounded'] }" />
              <strong>{{ night.flew ? 'Flew' : 'Waited' }}</strong>
            </td>
            <td class="words">
              {{ night.reason }} <span class="flight">{{ night.flight }}</span>
            </td>
          </tr>
        </tbody>
      </table>
      <p v-if="diary.nights.length === 0" class="hint">The flight ends before its first night.</p>
    </div>
    <p v-else class="hint">{{ diary.hint }}</p>
  </div>
</template>

<style scoped>
.head {
  padding: 5px 6px 5px 10px;
  border-bottom: 1px solid var(--line);
  white-space: nowrap;
}
.head input {
  width: 80px;
}
.nights {
  overflow: auto;
}
tr {
  cursor: pointer;
}
tr:hover {
  background: var(--bar);
}
tr[aria-current='true'] {
  background: var(--chosen);
}
td {
  padding-block: 3px;
  vertical-align: baseline;
}
.words {
  width: 100%;
  font-size: 12px;
  white-space: normal;
}
.flight {
  color: var(--muted);
}
i {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 6px;
  border-radius: 50%;
}
</style>
