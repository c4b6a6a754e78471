import type { ColourScale } from '../../../figures/colour-scales.ts';
import { roundBelow } from '../../../figures/map-furniture.ts';
import { BEARINGS, orbited, type Bearing } from '../../../figures/viewpoint.ts';
import type { PointsInfo } from '../../../models/points-model.ts';
import { remembered } from '../../../remembered.ts';
import { formatNumber } from '../../../wording.ts';
import { usualColumn } from '../columns.ts';
import { boundsOfLattice, type Bounds } from '../lattice.ts';
import { residualScale, valueScale } from '../scales.ts';
import { centreOf, type Cut } from './block.ts';
import type { Dots } from './dots.ts';
import { marksOf, type Marks } from './marks.ts';
import type { Outcome } from './outcome.ts';
import { titleOf } from './roles.ts';
import { reliefOf, sliceOf, type Sheet } from './sheet.ts';
import {
  boundsOfPlaces,
  bulkOf,
  cornersOf,
  meridianOf,
  stageOf,
  stretched,
  type Stage,
} from './stage.ts';

/** Some columns of a table, by their places. */
export interface Subject {
  model: PointsInfo;
  axes: number[];
  value?: number;
  inDegrees: boolean;
}

export interface Look {
  layer: 'values' | 'residuals';
  /** A map, or a slice seen face on. */
  isFlat: boolean;
  hasPoints: boolean;
  exaggeration: number;
  /** Where a 3D grid is sliced. */
  cut: Cut;
}

export interface Scenery {
  exhibit: Exhibit;
  stage: Stage;
  bounds: Bounds;
  /** The corners of the bounds. */
  hull: Float32Array;
  bearing: Bearing;
  isFlat: boolean;
  scale?: ColourScale;
  /** Lines under the legend. */
  notes: string[];
  points?: Marks;
  listed?: Marks;
  sheet?: Sheet;
}

const FACING = [BEARINGS['From +x'], BEARINGS['From −y'], BEARINGS['From +z']];
const LOOKING = [', looking west', ', looking north', ''];
const PLAN = { bearing: FACING[2], centre: [0, 0, 0], pixel: 1, width: 1, height: 1 };
/** From a little east of south, 30° up. */
const OBLIQUE = orbited(PLAN, PLAN.centre, -0.45, -Math.PI / 3).bearing;
/** The height that a relief is stretched to, where the plan's diagonal is 1. */
const RELIEF = 0.12;

/** Points, and perhaps what a run made of them, ready to be drawn in any look. */
export class Exhibit {
  readonly subject: Subject;
  readonly outcome?: Outcome;
  readonly isSolid: boolean;
  /** The vertical scale to start from. */
  readonly exaggeration: number;
  readonly #points: Dots;
  readonly #bounds: Bounds;
  readonly #range: Bounds[number];
  readonly #stage: Stage;
  readonly #scales: Partial<Record<Look['layer'], ColourScale>>;
  // A slider then makes only its slice again.
  readonly #stretched = remembered(stretched);
  readonly #marksOf = { points: remembered(marksOf), listed: remembered(marksOf) };
  readonly #reliefOf = remembered(reliefOf);

  constructor(subject: Subject, points: Dots, outcome?: Outcome) {
    const { model, axes, value, inDegrees } = subject;
    const { block, listed, checks } = outcome ?? {};
    this.subject = subject;
    this.outcome = outcome;
    this.#points = points;
    this.isSolid = axes.length === 3;

    const gridded = block && boundsOfLattice(block).slice(0, axes.length);
    const middle = gridded && (gridded[0][0] + gridded[0][1]) / 2;
    const meridian = inDegrees ? (middle ?? meridianOf(points.places[0])) : undefined;
    const own = boundsOfPlaces(points.places, meridian);
    const more = gridded ?? (listed ? boundsOfPlaces(listed.places, meridian) : []);
    this.#stage = stageOf(own, meridian);
    this.#bounds = own.map((ends, axis) => {
      const both = [...ends, ...(more.at(axis) ?? [])];
      return [Math.min(...both), Math.max(...both)];
    });

    const wanted = (RELIEF * this.#stage.size) / (own[2][1] - own[2][0]);
    const isLength = this.isSolid || (value !== undefined && value === usualColumn(model, 2));
    const round = Number.isFinite(wanted) ? Number(roundBelow(1.5 * wanted).toPrecision(1)) : 1;
    this.exaggeration = isLength ? Math.max(1, round) : round;
    this.#range = bulkOf(points.values ?? new Uint8Array());
    this.#scales = {
      values: points.values && valueScale(this.title, points.values),
      residuals: checks && residualScale(Float64Array.from(checks.values ?? [])),
    };
  }

  get title(): string {
    const { model, value } = this.subject;
    return value === undefined ? '' : titleOf(model.columns[value].name);
  }

  draw({ layer, isFlat, hasPoints, exaggeration, cut }: Look): Scenery {
    const checks = layer === 'residuals' ? this.outcome?.checks : undefined;
    const { block, listed, fit } = (checks ? undefined : this.outcome) ?? {};
    const scale = this.#scales[checks ? 'residuals' : 'values'];
    const stage = this.#stretched(this.#stage, isFlat && !this.isSolid ? 0 : exaggeration);
    const slice = this.isSolid && block ? cut : undefined;
    const slab =
      block && slice && isFlat
        ? { axis: cut.axis, middle: centreOf(block, cut), reach: block.sides[cut.axis] }
        : undefined;
    const dots = checks ?? (hasPoints || !(block ?? listed) ? this.#points : undefined);
    const sheet =
      block &&
      scale &&
      (slice || isFlat
        ? sliceOf(block, slice ?? { axis: 2, index: 0 }, stage, scale)
        : this.#reliefOf(block, stage, scale));

    const oneIn = (stride = 1, noun: string) =>
      stride > 1 && `1 ${noun} in ${formatNumber(stride)} is shown`;
    const notes = [
      checks && `${this.title}, with each point left out`,
      // The scale is the points', so it may end short of these.
      fit &&
        (Number.isNaN(fit.min)
          ? 'No place has a value'
          : `The fit runs from ${formatNumber(fit.min)} to ${formatNumber(fit.max)}`),
      block &&
        slice &&
        `Slice at ${'xyz'[cut.axis]} = ${this.coordinate(cut.axis, centreOf(block, cut))}${isFlat ? LOOKING[cut.axis] : ''}`,
      slab && dots && `Points within ${formatNumber(slab.reach)} of it`,
      listed && `■ ${listed.noun === 'node' ? 'Nodes' : 'Queries'}${dots ? '   ● Points' : ''}`,
      oneIn(dots?.stride, 'point'),
      oneIn(listed?.stride, listed?.noun ?? ''),
      oneIn(block && Math.max(...block.strides), 'line of cells'),
      exaggeration !== 1 &&
        (!isFlat || (slice && cut.axis < 2)) &&
        `Vertical scale × ${formatNumber(exaggeration)}`,
    ];
    return {
      exhibit: this,
      stage,
      bounds: this.#bounds,
      hull: cornersOf(stage, this.#bounds),
      bearing: isFlat ? FACING[slice?.axis ?? 2] : OBLIQUE,
      isFlat,
      scale,
      notes: notes.filter((note) => typeof note === 'string'),
      points: dots && this.#marksOf.points(dots, stage, scale, slab),
      listed: listed && this.#marksOf.listed(listed, stage, scale, slab),
      sheet,
    };
  }

  coordinate(axis: number, place: number): string {
    const unit = this.subject.inDegrees && axis < 2 ? '°' : '';
    return within(this.#bounds[axis], place) + unit;
  }

  /** A value, or a difference of two. */
  amount(value: number): string {
    return within(this.#range, value);
  }
}

/** With the digits that tell the numbers of a range apart, however far it is from 0. */
function within([low, high]: number[], value: number): string {
  const digits = 4 - Math.floor(Math.log10(high - low || Math.abs(high) || 1));
  if (digits > 10) return formatNumber(value);
  const maximumFractionDigits = Math.max(0, digits);
  return value.toLocaleString('en-US', { maximumFractionDigits, signDisplay: 'negative' });
}
