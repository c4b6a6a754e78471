import { AXES, DEGREES_PER_AXIS } from './pattern.ts';

/** Values are counted by the leading bits of their f32, which takes no branch: 256 bins an octave. */
const SHIFT = 15;
const BINS = 2 ** 16;
const binOf = (value: number) => new Uint32Array(Float32Array.of(value).buffer)[0] >>> SHIFT;
const AXIS_BINS = Array.from({ length: AXES }, (_, axis) => binOf(axis * DEGREES_PER_AXIS));

/** Counts one band's results. It holds whole numbers only, so the order of the pieces is immaterial. */
export class Tally {
  readonly #ratios = new Uint32Array(BINS);
  readonly #azimuths = new Uint32Array(BINS);

  add(ratio: Float32Array, azimuth: Float32Array): void {
    count(ratio, this.#ratios);
    count(azimuth, this.#azimuths);
  }

  figures() {
    const axes = AXIS_BINS.map((bin) => this.#azimuths[bin]);
    const mean = axialMean(axes);
    return {
      validCells: axes.reduce((sum, cells) => sum + cells),
      medianRatio: this.#quantile(0.5),
      highRatio: this.#quantile(0.98),
      meanAzimuth: mean && (Math.round(10 * mean.azimuth) / 10) % 180,
      alignment: mean && Number(mean.alignment.toFixed(3)),
    };
  }

  #quantile(share: number): number | null {
    const [first, end] = [binOf(0.5), binOf(Infinity)];
    let wanted = share * this.#ratios.subarray(first, end).reduce((sum, cells) => sum + cells);
    if (wanted === 0) return null;
    let bin = first;
    while ((wanted -= this.#ratios[bin]) > 0) bin++;
    const [middle] = new Float32Array(Uint32Array.of((bin + 0.5) * 2 ** SHIFT).buffer);
    return Number(middle.toPrecision(3));
  }
}

function count(values: Float32Array, bins: Uint32Array): void {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let i = 0; i < bits.length; i++) bins[(bits[i] >> SHIFT) & (BINS - 1)]++;
}

/**
 * The mean of axes, given a weight for each: 5° and 175° average to 0°. Alignment is the length of
 * the mean of the doubled angles: 0 for no preference, 1 where all agree.
 */
export function axialMean(
  weights: ArrayLike<number>,
): { azimuth: number; alignment: number } | null {
  let [cosines, sines, total] = [0, 0, 0];
  for (let axis = 0; axis < AXES; axis++) {
    cosines += weights[axis] * Math.cos((2 * Math.PI * axis) / AXES);
    sines += weights[axis] * Math.sin((2 * Math.PI * axis) / AXES);
    total += weights[axis];
  }
  if (total === 0) return null;
  return {
    azimuth: ((Math.atan2(sines, cosines) * 90) / Math.PI + 180) % 180,
    alignment: Math.hypot(cosines, sines) / total,
  };
}
