import { cross, dot, unit, AXES } from './vectors.ts';

/** A whole line: what is behind its `point` counts too. */
export interface Ray {
  point: number[];
  /** Of length 1. */
  direction: number[];
}

export interface Hit {
  triangle: number;
  /** Of its three vertices. */
  shares: number[];
  /** From the ray's point. */
  distance: number;
}

/** The first triangle along a ray, whichever way it faces. */
export function firstHit(
  positions: ArrayLike<number>,
  triangles: Uint32Array,
  { point, direction }: Ray,
): Hit | undefined {
  // Each vertex is taken into the ray's own axes, so triangles that share an edge leave no gap.
  const aside = unit(cross(direction, AXES[Math.abs(direction[0]) < 0.5 ? 0 : 1]));
  const [xs, ys, zs] = [aside, cross(direction, aside), direction].map((axis) => {
    const [x, y, z] = axis;
    const start = dot(axis, point);
    const values = new Float64Array(positions.length / 3);
    for (let i = 0; i < values.length; i++)
      values[i] =
        x * positions[3 * i] + y * positions[3 * i + 1] + z * positions[3 * i + 2] - start;
    return values;
  });
  let first: Hit | undefined;
  for (let k = 0; k < triangles.length; k += 3) {
    const a = triangles[k];
    const b = triangles[k + 1];
    const c = triangles[k + 2];
    const u = xs[b] * ys[c] - ys[b] * xs[c];
    const v = xs[c] * ys[a] - ys[c] * xs[a];
    const w = xs[a] * ys[b] - ys[a] * xs[b];
    const area = u + v + w;
    if (area === 0 || u * area < 0 || v * area < 0 || w * area < 0) continue;
    const distance = (u * zs[a] + v * zs[b] + w * zs[c]) / area;
    if (!first || distance < first.distance)
      first = { triangle: k / 3, shares: [u / area, v / area, w / area], distance };
  }
  return first;
}
