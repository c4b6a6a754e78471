import { AXES, DEGREES_PER_AXIS } from './pattern.ts';

/** Ratios are binned by the leading bits of their f32: 256 bins an octave, from 1 to 65,536. */
const BIN_SHIFT = 15;
const BINS = 16 * 256;
const BITS_OF_ONE = 0x3f800000;

/** Counts one band's results. It holds whole numbers only, so the order of the pieces is immaterial. */
export class Tally {
  readonly #axes = new Uint32Array(AXES);
  readonly #ratios = new Uint32Array(BINS);

  add(ratio: Float32Array, azimuth: Float32Array): void {
    const bits = new Int32Array(ratio.buffer, ratio.byteOffset, ratio.length);
    const [axes, ratios] = [this.#axes, this.#ratios];
    for (let i = 0; i < ratio.length; i++) {
      if (azimuth[i] >= 0) axes[((azimuth[i] | 0) / DEGREES_PER_AXIS) | 0]++;
      if (ratio[i] > 0)
        ratios[Math.max(0, Math.min(BINS - 1, (bits[i] - BITS_OF_ONE) >> BIN_SHIFT))]++;
    }
  }

  figures() {
    const mean = axialMean(this.#axes);
    return {
      validCells: this.#axes.reduce((sum, count) => sum + count, 0),
      medianRatio: this.#quantile(0.5),
      highRatio: this.#quantile(0.98),
      meanAzimuth: mean && (Math.round(10 * mean.azimuth) / 10) % 180,
      alignment: mean && Number(mean.alignment.toFixed(3)),
    };
  }

  #quantile(share: number): number | null {
    let wanted = share * this.#ratios.reduce((sum, count) => sum + count, 0);
    if (wanted === 0) return null;
    const bin = this.#ratios.findIndex((count) => (wanted -= count) <= 0);
    const [middle] = new Float32Array(
      Int32Array.of(BITS_OF_ONE + (bin + 0.5) * 2 ** BIN_SHIFT).buffer,
    );
    return Number(middle.toPrecision(3));
  }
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
