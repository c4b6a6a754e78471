import { nearMeridian, type Place } from '../../geography/sphere.ts';
import { FIELD_NAMES, type FieldName, type Weather } from '../../models/weather-model.ts';
import { recentlyMade } from '../../remembered.ts';
import { remembered } from '../../remembered.ts';
import { between, gapsIn, HOUR, LONGEST_STEP } from '../time.ts';
import { Effect } from './effect.ts';
import { addFront } from './front.ts';
import { motionOf, type Motion } from './motion.ts';
import { eachRow, Nodes } from './nodes.ts';
import { addFlow, coverOf, scaleAndTurn } from './region.ts';
import type { Edits, WeatherLayer } from './schema.ts';
import { addVortex } from './vortex.ts';

/** In hPa. */
export const STANDARD_PRESSURE = 1013.25;

const PARTNERS = { u: 'v', v: 'u', u10: 'v10', v10: 'u10' } as const;
/** A caller reads the fields of a time or two together. */
const KEPT_EFFECTS = 3;
const KEPT_FRAMES = 24;

/** The weather with the layers laid over it. The source is never changed. */
export function edited(source: Weather, edits: Edits = []): Weather {
  const layers = weatherLayers(edits);
  if (layers.length === 0) return source;
  const changes = layers.flatMap((layer) => motionOf(layer).changes);
  return editedAt(refined(source.times, changes), source, layers);
}

/** Those that change the weather. */
export function weatherLayers(edits: Edits): WeatherLayer[] {
  return edits.filter(
    (layer): layer is WeatherLayer =>
      !layer.hidden &&
      layer.kind !== 'heading' &&
      !(layer.kind === 'wind' && layer.scale === 1 && nearMeridian(layer.turn) === 0),
  );
}

export function editedAt(times: number[], source: Weather, layers: WeatherLayer[]): Weather {
  const lacks = (field: FieldName) => !source.fields.includes(field);
  const adds: Partial<Record<FieldName, boolean>> = {
    rain: lacks('rain') && layers.some((layer) => 'rain' in layer && layer.rain > 0),
    pressure: lacks('pressure') && layers.some((layer) => 'depth' in layer || 'rise' in layer),
  };
  const notes = [...source.notes];
  if (adds.rain) notes.push('The weather has no rain of its own, so it is dry but for the edits.');
  if (adds.pressure) {
    notes.push(
      `The weather has no sea-level pressure of its own, so it is ${STANDARD_PRESSURE} hPa but for the edits.`,
    );
  }
  const beneath = framesBetween(source, adds);
  const effectAt = effectsOf(layers, source);
  const turns = layers.some(
    (layer) => layer.kind === 'wind' && Math.abs(nearMeridian(layer.turn)) % 180 !== 0,
  );
  return {
    ...source,
    times,
    notes,
    fields: FIELD_NAMES.filter((field) => !lacks(field) || adds[field]),
    async frame(field, index, level) {
      const time = times[index];
      const partner = field === 'rain' || field === 'pressure' ? null : PARTNERS[field];
      const [own, other] = await Promise.all([
        beneath(field, time, level, turns),
        partner && turns ? beneath(partner, time, level, turns) : null,
      ]);
      // Nothing is awaited from here on, so the effect's arrays are not reused meanwhile.
      const effect = effectAt(time);
      const added = effect.read(field);
      if (!added) return own;
      const [values, sums] = [own.slice(), added.values];
      eachRow(added.tiles, (first, end) => {
        for (let node = first; node < end; node++) values[node] += sums[node];
      });
      const [real, imaginary] = [effect.read('real'), effect.read('imaginary')];
      if (!partner || !real || !imaginary) return values;
      const sign = field.startsWith('u') ? -1 : 1;
      const [gains, twists] = [real.values, imaginary.values];
      eachRow(real.tiles, (first, end) => {
        for (let node = first; node < end; node++) {
          const crossed = other && twists[node] !== 0 ? sign * twists[node] * other[node] : 0;
          values[node] = (1 + gains[node]) * own[node] + crossed + sums[node];
        }
      });
      return values;
    },
  };
}

/** The times, with each whole hour of the steps in which a layer changes. Gaps stay as they are. */
function refined(times: number[], changes: Motion['changes']): number[] {
  const gaps = new Set(gapsIn(times).map(([from]) => from));
  const isChanging = times.map((from, index) =>
    changes.some(([start, end]) => start < times[index + 1] && end > from),
  );
  if (!isChanging.includes(true)) return times;
  return times.flatMap((from, index) => {
    const to = times.at(index + 1) ?? from;
    // Among so many hours, a quiet step of a day would look like a gap.
    const step = isChanging[index] ? HOUR : LONGEST_STEP;
    if (gaps.has(from) || to - from <= step) return [from];
    const first = Math.floor(from / step) + 1;
    const inner = Array.from(
      { length: Math.ceil(to / step) - first },
      (_, n) => (first + n) * step,
    );
    return [from, ...inner];
  });
}

/** Reads the source at any time, linear between its own. What may be needed again is kept. */
function framesBetween(source: Weather, adds: Partial<Record<FieldName, boolean>>) {
  const recent = recentlyMade<string, Promise<Float32Array>>(KEPT_FRAMES);
  const keep = (field: FieldName, time: number, level?: number) =>
    recent(`${field} ${time} ${level}`, () => source.frame(field, time, level));
  const plain: Partial<Record<FieldName, Float32Array>> = {};
  return async (field: FieldName, time: number, level: number | undefined, isShared: boolean) => {
    if (adds[field]) {
      const value = field === 'pressure' ? STANDARD_PRESSURE : 0;
      return (plain[field] ??= new Float32Array(source.grid.columns * source.grid.rows).fill(
        value,
      ));
    }
    const [before, share] = between(source.times, time);
    if (share === 0)
      return isShared ? keep(field, before, level) : source.frame(field, before, level);
    const [last, next] = await Promise.all([
      keep(field, before, level),
      keep(field, before + 1, level),
    ]);
    const values = new Float32Array(last.length);
    for (let node = 0; node < values.length; node++)
      values[node] = last[node] + share * (next[node] - last[node]);
    return values;
  };
}

/** Works out the layers once for all the fields and levels of a time, and for all times at which they are the same. */
function effectsOf(layers: WeatherLayer[], { grid }: Weather): (time: number) => Effect {
  const motions = layers.map(motionOf);
  const covers = layers.map(() => remembered(coverOf));
  const kept: { time: number; states: State[]; effect: Effect }[] = [];
  return (time) => {
    const known = kept.find((entry) => entry.time === time);
    if (known) return known.effect;
    const states = motions.map((motion): State => {
      const strength = motion.strengthAt(time);
      return { strength, shape: strength > 0 ? motion.shapeAt(time) : null };
    });
    const same = kept.find((entry) =>
      entry.states.every(
        ({ strength, shape }, n) => strength === states[n].strength && shape === states[n].shape,
      ),
    );
    if (same) return same.effect;
    const spare = kept.length === KEPT_EFFECTS ? kept.shift() : undefined;
    const effect = spare?.effect ?? new Effect(Nodes.of(grid));
    effect.clear();
    layers.forEach((layer, n) => {
      const { strength, shape } = states[n];
      if (!shape) return;
      if (layer.kind === 'front') return addFront(effect, layer, shape, strength);
      if (layer.kind === 'low' || layer.kind === 'high')
        return addVortex(effect, layer, shape[0], strength);
      const cover = covers[n](effect.nodes, shape, layer.edge);
      if (layer.kind === 'flow') addFlow(effect, layer, cover, strength);
      else scaleAndTurn(effect, layer, cover, strength);
    });
    kept.push({ time, states, effect });
    return effect;
  };
}

interface State {
  strength: number;
  shape: Place[] | null;
}
