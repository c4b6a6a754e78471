import { defineStore } from 'pinia';
import { computed } from 'vue';
import type { FieldName } from '#engine/models/weather-model.ts';
import { formatNumber } from '#engine/wording.ts';
import { densityAt } from '../../views/map/density.ts';
import { birdKey, isobarKey, nightKey, scaleKey, windKey } from '../../views/map/keys.ts';
import type { Layers } from '../../views/map/layers.ts';
import { rainScale, speedScale } from '../../views/map/palette.ts';
import { describeWeather } from '../../views/map/readout.ts';
import { useMap } from './map.ts';
import { useOutcomes } from './outcomes.ts';
import { usePane } from './panes.ts';
import { useWeather } from './weather.ts';

const NO_BREAK = '\u00a0';

/** What the colours on the maps mean, and what is under the pointer. */
export const useMapLegend = defineStore('map legend', () => {
  const [weather, map, outcomes] = [useWeather(), useMap(), useOutcomes()];
  const panes = { main: usePane('main'), other: usePane('other') };

  /** The layers that either map has anything for. */
  const available = computed((): Layers => {
    const has = (field: FieldName) =>
      Object.values(panes).some(({ shown }) => shown?.fields.includes(field));
    return {
      birds: Object.values(panes).some(({ flight }) => flight),
      wind: true,
      speed: true,
      rain: has('rain'),
      isobars: has('pressure'),
      night: true,
    };
  });

  /** The shadow would falsify the colours of a density. */
  const layers = computed(() => ({ ...map.layers, night: map.layers.night && !outcomes.scale }));

  const keys = computed(() => {
    const { palette } = map;
    const shows = (layer: keyof Layers) => layers.value[layer] && available.value[layer];
    return [
      shows('birds') && birdKey(palette),
      outcomes.scale && scaleKey(outcomes.scale),
      shows('rain') && scaleKey(rainScale(palette)),
      shows('speed') && scaleKey(speedScale(palette)),
      shows('wind') && windKey(palette, weather.source?.levels[weather.level] ?? null),
      shows('isobars') && isobarKey(palette),
      shows('night') && nightKey(palette),
    ].filter((key) => !!key);
  });

  const readout = computed(() => {
    const moment = map.hovered && panes[map.hovered.side].moment;
    if (!map.hovered || !moment)
      return `Drag to pan, scroll to zoom${available.value.birds ? ', click a bird for its diary' : ''}`;
    const { side, place } = map.hovered;
    const density = outcomes.densities[side];
    const hours = density ? densityAt(density, place) : NaN;
    return [
      ...describeWeather(moment, place),
      ...(Number.isNaN(hours) ? [] : [`${outcomes.band} ${formatNumber(hours)} bird-hours`]),
    ]
      .map((part) => part.replaceAll(' ', NO_BREAK))
      .join(' · ');
  });

  return { available, layers, keys, readout };
});
