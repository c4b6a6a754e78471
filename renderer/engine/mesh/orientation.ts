import { elementOf } from './elements.ts';
import type { Mesh } from './mesh.ts';

/** A Jacobian that is a smaller share than this of its columns' lengths is no more than rounding. */
const FLAT = 1e-12;

/**
 * 1 where an element's Jacobian is positive at all its probes, −1 where it is negative at
 * all, as a clockwise plane element's is, and 0 where it is flat or folds over.
 */
export function orientationOf(
  { elementTypes, elementStarts, elementNodes, coordinates }: Mesh,
  element: number,
): number {
  const { nodes, probes: functions, shape } = elementOf(elementTypes[element]);
  const points = functions.length / (4 * nodes);
  const start = elementStarts[element];
  const origin = 3 * elementNodes[start];
  let signs = 0;
  for (let point = 0; point < points; point++) {
    let ax = 0,
      ay = 0,
      az = 0,
      bx = 0,
      by = 0,
      bz = 0,
      cx = 0,
      cy = 0;
    let cz = Number(shape.dimension === 2);
    for (let node = 1, at = 4 * (point * nodes + 1); node < nodes; node++, at += 4) {
      const place = 3 * elementNodes[start + node];
      const x = coordinates[place] - coordinates[origin];
      const y = coordinates[place + 1] - coordinates[origin + 1];
      const z = coordinates[place + 2] - coordinates[origin + 2];
      const a = functions[at + 1],
        b = functions[at + 2],
        c = functions[at + 3];
      ax += a * x;
      ay += a * y;
      az += a * z;
      bx += b * x;
      by += b * y;
      bz += b * z;
      cx += c * x;
      cy += c * y;
      cz += c * z;
    }
    const jacobian = cx * (ay * bz - az * by) + cy * (az * bx - ax * bz) + cz * (ax * by - ay * bx);
    const lengths =
      (ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz) * (cx * cx + cy * cy + cz * cz);
    if (jacobian ** 2 > FLAT ** 2 * lengths) signs += Math.sign(jacobian);
  }
  return Math.trunc(signs / points) | 0;
}
