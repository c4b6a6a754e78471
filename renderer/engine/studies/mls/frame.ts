import { InputError } from '../../errors.ts';
import { WGS84 } from '../../raster/grid.ts';
import type { Globe } from '../../scatter/neighbours.ts';
import type { Dimension, Places } from '../../scatter/places.ts';
import { formatNumber } from '../../wording.ts';
import type { Bounds } from './lattice.ts';
import type { Parameters } from './parameters.ts';
import { chosenFrom, coordinatesOf, sampleOf, type Sites } from './sites.ts';

const RADIANS = Math.PI / 180;
const SAMPLE = 2001;
/** The furthest that a place is from the origin on a device. */
const FURTHEST = 2 ** 30;
/** Beyond this many times the points' own extent, the squares of their distances would underflow an f32. */
const MOST_EXTENTS = 1e15;

/**
 * The space in which a device measures distance. A plane is turned to the strike and stretched, and
 * degrees go on to the ellipsoid. Then the middle of the points is the origin.
 */
export class Frame {
  /** Of the user's places. */
  readonly axes: Dimension;
  readonly dimension: Dimension;
  readonly globe?: Globe;
  /** A device's units in one of the user's, or in a metre where those are degrees. */
  readonly scale: number;
  /** The sides of a box that holds most of the points, in the user's distance. */
  readonly extents: number[];
  /** Its rows are the directions in which a device's offsets are measured, each with its stretch. */
  readonly #turn: Float64Array;
  readonly #inDegrees: boolean;
  readonly #origin = new Float64Array(3);

  /** `bounds` are those of the points and of the queries. */
  constructor(points: Sites, bounds: Bounds[], inDegrees: boolean, parameters: Parameters) {
    this.axes = bounds[0].length as Dimension;
    this.dimension = inDegrees ? 3 : this.axes;
    this.#inDegrees = inDegrees;
    this.#turn = turnOf(this.axes, inDegrees ? { ...parameters, strike: 0 } : parameters);

    const sample = chosenFrom(points, sampleOf(points.count, SAMPLE));
    const quantiles = (sites: Sites, share: number) =>
      coordinatesOf(sites).map((list) => list.sort()[Math.round(share * (list.length - 1))]);
    const placed = {
      count: sample.count,
      placeAt: (site: number, into: Float64Array) => {
        sample.placeAt(site, into);
        this.#move(into);
      },
    };
    const middle = quantiles(inDegrees ? placed : sample, 0.5);
    this.#origin.set(middle);
    const [lows, highs] = [0.02, 0.98].map((share) => quantiles(placed, share));
    this.extents = highs
      .map((high, axis) => high - lows[axis])
      .sort((a, b) => b - a)
      .slice(0, this.axes);

    const stretch = 3 * Math.max(...this.#turn.map(Math.abs));
    const offsets = bounds.flatMap((own) =>
      own.flatMap((ends, axis) =>
        ends.map((end) => ({ axis, end, size: Math.abs(end - middle[axis]) })),
      ),
    );
    const worst = offsets.reduce((a, b) => (b.size > a.size ? b : a));
    const furthest = stretch * (worst.size + (inDegrees ? 2 * WGS84.semiMajorAxis : 0)) || 1;
    if (!inDegrees && this.extents[0] > 0 && !(worst.size < MOST_EXTENTS * this.extents[0])) {
      throw new InputError(
        `A place has ${'xyz'[worst.axis]} = ${formatNumber(worst.end)}, which is too far from the points. ` +
          'If that marks a missing value, give it with --nodata.',
      );
    }
    this.scale = 2 ** Math.floor(Math.log2(FURTHEST / furthest));
    if (inDegrees) {
      const [x, y, z] = middle.map((own) => -own * this.scale);
      this.globe = { axes: this.axes, x, y, z, polar: 1 / (1 - WGS84.eccentricitySquared) };
    }
  }

  placesOf(sites: Sites): Places {
    const { dimension, scale } = this;
    const place = new Float64Array(3);
    return {
      dimension,
      count: sites.count,
      coordinates: (into, start) => {
        let site = Math.floor(start / dimension);
        for (let at = site * dimension - start; at < into.length; site++) {
          sites.placeAt(site, place);
          this.#move(place);
          for (let axis = 0; axis < dimension; axis++, at++)
            if (at >= 0 && at < into.length) into[at] = place[axis] * scale;
        }
      },
    };
  }

  /** Turns a device's gradients, a list for each axis, into the user's. `factor` is that of the values. */
  turnBack(gradients: Float64Array[], factor: number): Float64Array[] {
    return gradients.map((_, axis) => {
      const sum = new Float64Array(gradients[0].length);
      gradients.forEach((list, own) => {
        const share = factor * this.scale * this.#turn[3 * own + axis];
        if (share !== 0) for (let i = 0; i < sum.length; i++) sum[i] += share * list[i];
      });
      return sum;
    });
  }

  #move(place: Float64Array): void {
    const turn = this.#turn;
    const origin = this.#origin;
    if (this.#inDegrees) toEllipsoid(place, turn[8]);
    const x = place[0] - origin[0];
    const y = place[1] - origin[1];
    const z = place[2] - origin[2];
    place[0] = this.#inDegrees ? x : turn[0] * x + turn[1] * y + turn[2] * z;
    place[1] = this.#inDegrees ? y : turn[3] * x + turn[4] * y + turn[5] * z;
    place[2] = this.#inDegrees ? z : turn[6] * x + turn[7] * y + turn[8] * z;
  }
}

/** Down the dip, along the strike, and through the layers. */
function turnOf(
  axes: Dimension,
  { strike, dip, acrossScale, verticalScale }: Parameters,
): Float64Array {
  const [s, c] = [Math.sin(strike * RADIANS), Math.cos(strike * RADIANS)];
  const tilt = axes === 3 ? dip * RADIANS : 0;
  const [down, level] = [Math.sin(tilt), Math.cos(tilt)];
  return Float64Array.from([
    ...[c * level, -s * level, -down].map((part) => part * acrossScale),
    ...[s, c, 0],
    ...[c * down, -s * down, level].map((part) => part * (axes === 3 ? verticalScale : 1)),
  ]);
}

function toEllipsoid(place: Float64Array, verticalScale: number): void {
  const { semiMajorAxis, eccentricitySquared } = WGS84;
  const longitude = place[0] * RADIANS;
  const sine = Math.sin(place[1] * RADIANS);
  const height = place[2] * verticalScale;
  const primeVertical = semiMajorAxis / Math.sqrt(1 - eccentricitySquared * sine * sine);
  const level = (primeVertical + height) * Math.cos(place[1] * RADIANS);
  place[0] = level * Math.cos(longitude);
  place[1] = level * Math.sin(longitude);
  place[2] = (primeVertical * (1 - eccentricitySquared) + height) * sine;
}
