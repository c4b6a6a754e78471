import { colourTable, type ColourScale } from '../../../figures/colour-scales.ts';
import { nearMeridian } from '../../../geography/sphere.ts';
import type { Dots } from './dots.ts';
import type { Stage } from './stage.ts';

/** Dots as they are drawn. */
export interface Marks {
  dots: Dots;
  /** Which of the dots each is. */
  sites: Uint32Array;
  positions: Float32Array;
  /** Red, green and blue, from 0 to 1. */
  colours: Float32Array;
}

/** Only dots within `reach` of a plane are kept, and they are moved on to it. */
export interface Slab {
  axis: number;
  middle: number;
  reach: number;
}

const GREY = 0.55;

/** A dot that lacks a coordinate or its value is left out. */
export function marksOf(dots: Dots, stage: Stage, scale?: ColourScale, slab?: Slab): Marks {
  const { places, values } = dots;
  const { origin, factors, meridian } = stage;
  const table = scale && colourTable(scale);
  const sites = new Uint32Array(places[0].length);
  const [positions, colours] = [0, GREY].map((fill) =>
    new Float32Array(3 * sites.length).fill(fill),
  );
  const place = new Float64Array(3);
  let count = 0;
  for (let site = 0; site < sites.length; site++) {
    for (let axis = 0; axis < 3; axis++) place[axis] = places[axis][site];
    if (meridian !== undefined) place[0] = nearMeridian(place[0], meridian);
    const value = values?.[site] ?? 0;
    if (Number.isNaN(place[0] + place[1] + place[2] + value)) continue;
    if (slab) {
      if (Math.abs(place[slab.axis] - slab.middle) > slab.reach) continue;
      place[slab.axis] = slab.middle;
    }
    const entry = Math.round(255 * Math.max(0, Math.min(1, scale?.position(value) ?? 0)));
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * count + axis] = (place[axis] - origin[axis]) * factors[axis];
      if (table) colours[3 * count + axis] = table[3 * entry + axis] / 255;
    }
    sites[count++] = site;
  }
  return {
    dots,
    sites: sites.subarray(0, count),
    positions: positions.subarray(0, 3 * count),
    colours: colours.subarray(0, 3 * count),
  };
}
