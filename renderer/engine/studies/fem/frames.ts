import { InputError } from '../../errors.ts';
import type { Physics } from '../../mesh/analysis.ts';
import { dimensionOf, nodeLabel } from '../../mesh/mesh.ts';
import { AXES, cross, minus, unit, vectorAt } from '../../mesh/vectors.ts';
import type { MeshModel } from '../../models/mesh-model.ts';

/** How many unknowns a node has. Unknown `axis` of a node is number `width × node + axis`. */
export function widthOf({ mesh }: MeshModel, physics: Physics): number {
  return physics === 'heat' ? 1 : dimensionOf(mesh);
}

/** Gives a function for one of a node's own axes, as a unit vector. */
export function axesIn(
  { mesh, analysis }: MeshModel,
  physics: Physics,
): (node: number, axis: number) => number[] {
  const frames = physics === 'heat' ? [] : analysis.frames;
  const owners = new Map(
    frames.flatMap((frame) => Array.from(frame.nodes, (node) => [node, frame] as const)),
  );
  return (node, axis) => {
    const frame = owners.get(node);
    if (!frame) return AXES[axis];
    const { kind, a, b } = frame;
    const position = vectorAt(mesh.coordinates, node);
    const z = unit(kind === 'rectangular' ? cross(a, b) : minus(b, a));
    // On the axis itself any radius will do, and the one nearest to a global axis is taken.
    const towards = kind === 'rectangular' ? [a] : [minus(position, a), ...AXES];
    const y = unit(
      towards.map((x) => cross(z, unit(x))).find((y) => Math.hypot(...y) > 1e-9) ?? [NaN],
    );
    if (Number.isNaN(y[0]))
      throw new InputError(
        `The two points that give node ${nodeLabel(mesh, node)} its axes do not define any.`,
      );
    // What rounding leaves of a right angle would make an equation of a plain support.
    return [cross(y, z), y, z][axis].map((value) => (Math.abs(value) < 1e-14 ? 0 : value));
  };
}
