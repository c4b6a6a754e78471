import { rgb } from 'd3-color';
import { dot, unit } from '../mesh/vectors.ts';
import type { Viewpoint } from './viewpoint.ts';

/** The light is fixed to the eye: its direction is to the right, up, and out of the picture. */
export const LIGHT = { direction: unit([-0.3, 0.5, 1]), ambient: 0.56, direct: 0.5 };

/** How far behind a surface a line still shows, in samples. */
const LINE_BIAS = 2.5;

/** Draws triangles and lines on white, with a depth buffer, and 2 × 2 samples to a pixel. */
export class Rasteriser {
  readonly #width: number;
  readonly #height: number;
  readonly #samples: Uint8ClampedArray;
  readonly #depths: Float32Array;
  readonly #xs: Float32Array;
  readonly #ys: Float32Array;
  readonly #zs: Float32Array;

  constructor({ bearing, centre, pixel, width, height }: Viewpoint, positions: Float32Array) {
    this.#width = 2 * width;
    this.#height = 2 * height;
    this.#samples = new Uint8ClampedArray(3 * this.#width * this.#height).fill(255);
    this.#depths = new Float32Array(this.#width * this.#height).fill(-Infinity);
    [this.#xs, this.#ys, this.#zs] = bearing.map((axis, index) => {
      const scale = (index === 1 ? -2 : 2) / pixel;
      const start = [width, height, 0][index] - scale * dot(axis, centre);
      const [x, y, z] = axis;
      const values = new Float32Array(positions.length / 3);
      for (let i = 0; i < values.length; i++)
        values[i] =
          start +
          scale * (x * positions[3 * i] + y * positions[3 * i + 1] + z * positions[3 * i + 2]);
      return values;
    });
  }

  /** A vertex's shade runs from 0 to 1 through the colours. With `oneSided`, backs are left out. */
  fill(triangles: Uint32Array, shades: Float32Array, colours: string[], oneSided: boolean): void {
    const table = Uint8Array.from(colours.map((c) => rgb(c)).flatMap(({ r, g, b }) => [r, g, b]));
    const [xs, ys, zs, width] = [this.#xs, this.#ys, this.#zs, this.#width];
    const [samples, depths] = [this.#samples, this.#depths];
    const [right, up, out] = LIGHT.direction;
    for (let k = 0; k < triangles.length; k += 3) {
      const a = triangles[k];
      const b = triangles[k + 1];
      const c = triangles[k + 2];
      const bx = xs[b] - xs[a];
      const by = ys[b] - ys[a];
      const cx = xs[c] - xs[a];
      const cy = ys[c] - ys[a];
      const area = bx * cy - by * cx;
      if (area === 0 || (oneSided && area > 0)) continue;
      // The shares of b and c, and so the depth and the shade, are linear in x and y.
      const bz = zs[b] - zs[a];
      const cz = zs[c] - zs[a];
      const slopeX = (bz * cy - cz * by) / area;
      const slopeY = (cz * bx - bz * cx) / area;
      const facing =
        (out - right * slopeX + up * slopeY) / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
      const light = Math.min(1, LIGHT.ambient + LIGHT.direct * Math.max(0, facing));
      const left = Math.max(0, Math.ceil(Math.min(xs[a], xs[b], xs[c])));
      const last = Math.min(width - 1, Math.max(xs[a], xs[b], xs[c]));
      const bottom = Math.min(this.#height - 1, Math.max(ys[a], ys[b], ys[c]));
      for (let y = Math.max(0, Math.ceil(Math.min(ys[a], ys[b], ys[c]))); y <= bottom; y++) {
        for (let x = left; x <= last; x++) {
          const u = ((x - xs[a]) * cy - (y - ys[a]) * cx) / area;
          const v = ((y - ys[a]) * bx - (x - xs[a]) * by) / area;
          if (u < -1e-6 || v < -1e-6 || u + v > 1 + 1e-6) continue;
          const at = y * width + x;
          const depth = zs[a] + u * bz + v * cz;
          if (depth <= depths[at]) continue;
          depths[at] = depth;
          const shade = shades[a] + u * (shades[b] - shades[a]) + v * (shades[c] - shades[a]);
          const entry = 3 * Math.max(0, Math.min(colours.length - 1, (shade * colours.length) | 0));
          samples[3 * at] = light * table[entry];
          samples[3 * at + 1] = light * table[entry + 1];
          samples[3 * at + 2] = light * table[entry + 2];
        }
      }
    }
  }

  /** Darkens the lines that are in sight. They are `thickness` samples across. */
  stroke(lines: Uint32Array, opacity: number, thickness: number): void {
    const [xs, ys, zs, width] = [this.#xs, this.#ys, this.#zs, this.#width];
    const samples = this.#samples;
    for (let k = 0; opacity > 0 && k < lines.length; k += 2) {
      const a = lines[k];
      const [dx, dy, dz] = [xs, ys, zs].map((values) => values[lines[k + 1]] - values[a]);
      const steps = Math.max(Math.abs(dx), Math.abs(dy));
      const across = Math.abs(dx) > Math.abs(dy) ? width : 1;
      for (let step = 0; step < steps; step++) {
        const x = Math.round(xs[a] + (dx * step) / steps);
        const y = Math.round(ys[a] + (dy * step) / steps);
        if (!this.#shows(x, y, zs[a] + (dz * step) / steps)) continue;
        for (let i = 0, at = y * width + x; i < thickness; i++, at += across)
          for (let channel = 0; channel < 3; channel++) samples[3 * at + channel] *= 1 - opacity;
      }
    }
  }

  /** Whether nothing is in front of a point, as `projected` gives it. */
  isInSight([x, y, z]: number[]): boolean {
    return this.#shows(Math.round(2 * x), Math.round(2 * y), 2 * z);
  }

  /** RGBA. */
  pixels(): Uint8ClampedArray {
    const [samples, row] = [this.#samples, 3 * this.#width];
    const pixels = new Uint8ClampedArray(this.#width * this.#height).fill(255);
    for (let y = 0, to = 0; y < this.#height; y += 2) {
      for (let from = y * row; from < (y + 1) * row; from += 3, to++) {
        for (let channel = 0; channel < 3; channel++, from++)
          pixels[to++] =
            (samples[from] + samples[from + 3] + samples[from + row] + samples[from + row + 3]) >>
            2;
      }
    }
    return pixels;
  }

  /** On a steep surface the nearest sample is well off the line, so the farthest of those around counts. */
  #shows(x: number, y: number, depth: number): boolean {
    const [depths, width] = [this.#depths, this.#width];
    if (x < 1 || y < 1 || x >= width - 1 || y >= this.#height - 1) return false;
    const at = y * width + x;
    const farthest = Math.min(
      depths[at - 1],
      depths[at + 1],
      depths[at - width],
      depths[at + width],
    );
    return depth + LINE_BIAS >= farthest;
  }
}
