import type { Curve } from '../study.ts';

const MOST_POINTS = 1000;

/** Gathers a method's readings into a curve, which it thins evenly as it grows. */
export class Trace {
  readonly #name: string;
  readonly #start = performance.now();
  #points: { iterations: number; seconds: number; residual: number }[];
  #spacing = 1;

  constructor(name: string) {
    this.#name = name;
    this.#points = [{ iterations: 0, seconds: 0, residual: 1 }];
  }

  get seconds(): number {
    return (performance.now() - this.#start) / 1000;
  }

  get curve(): Curve {
    return {
      name: this.#name,
      iterations: this.#points.map(({ iterations }) => iterations),
      seconds: this.#points.map(({ seconds }) => Number(seconds.toPrecision(6))),
      residuals: this.#points.map(({ residual }) => residual),
    };
  }

  /** Readings arrive in batches, so each is given its share of the time since the last batch. */
  add(readings: [number, number][]): void {
    const points = this.#points;
    const [since, now] = [points[points.length - 1].seconds, this.seconds];
    readings.forEach(([iterations, residual], index) => {
      if (!Number.isFinite(residual) || iterations === 0) return;
      // The newest point stays only until there is a newer one, unless it is far enough along.
      const [before, newest] = [points.at(-2), points[points.length - 1]];
      const gap = newest.iterations - (before?.iterations ?? -Infinity);
      if (newest.iterations === iterations || gap < this.#spacing) points.pop();
      const seconds = since + ((now - since) * (index + 1)) / readings.length;
      points.push({ iterations, seconds, residual });
    });
    if (points.length <= MOST_POINTS) return;
    this.#points = points.filter((_, index) => index % 2 === 0 || index === points.length - 1);
    this.#spacing = Math.ceil(points[points.length - 1].iterations / this.#points.length);
  }
}
