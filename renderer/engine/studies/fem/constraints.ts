import { InputError } from '../../errors.ts';
import type { LoadStep } from '../../mesh/analysis.ts';
import { nodeLabel } from '../../mesh/mesh.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { addTerm, Elimination, type Linear } from './elimination.ts';
import { axesIn, widthOf } from './frames.ts';

/** A step's supports and equations, in global axes. */
export interface Constraints {
  width: number;
  /** The values of the unknowns that supports fix. */
  given: Map<number, number>;
  /** Supports along other axes. Each is one more given unknown, numbered on from the nodes' own. */
  skewed: { node: number; direction: number[] }[];
  /** Each in terms of free and given unknowns. One that nothing resists has no terms. */
  dependents: [number, Linear][];
}

export function constraintsOf(
  model: MeshModel,
  { physics, fixed, nodalLoads }: LoadStep,
): Constraints {
  const { mesh, analysis } = model;
  const width = widthOf(model, physics);
  const order = width * mesh.nodeIds.length;
  const axisOf = axesIn(model, physics);
  const given = new Map<number, number>();
  const along = (sum: Linear, node: number, direction: number[], factor: number) => {
    for (let axis = 0; axis < width; axis++)
      addTerm(sum, width * node + axis, factor * direction[axis]);
    return sum;
  };

  const others = new Map<number, { node: number; direction: number[]; value: number }>();
  for (let i = 0; i < fixed.nodes.length; i++) {
    const [node, axis, value] = [fixed.nodes[i], fixed.axes[i], fixed.values[i]];
    const direction = axisOf(node, axis);
    if (axis < width && direction[axis] === 1) given.set(width * node + axis, value);
    else if (direction.slice(0, width).some((share) => share !== 0))
      others.set(3 * node + axis, { node, direction, value });
    else if (value !== 0)
      throw new InputError(
        `Node ${nodeLabel(mesh, node)} is moved out of the plane of a plane mesh.`,
      );
  }
  const skewed = [...others.values()];
  const conditions = skewed.map(({ node, direction, value }, index) => {
    given.set(order + index, value);
    return { node, sum: along(new Map([[order + index, -1]]), node, direction, 1) };
  });
  for (const { starts, nodes, axes, values } of analysis.equations.filter(
    (each) => each.physics === physics,
  )) {
    for (let i = 0; i + 1 < starts.length; i++) {
      const sum: Linear = new Map();
      for (let k = starts[i]; k < starts[i + 1]; k++)
        along(sum, nodes[k], axisOf(nodes[k], axes[k]), values[k]);
      conditions.push({ node: nodes[starts[i]], sum });
    }
  }

  // A node that is only in equations has unknowns that none of them names.
  const idle: [number, Linear][] = [];
  if (analysis.equations.length > 0) {
    const used = new Uint8Array(order);
    for (const node of mesh.elementNodes) used.fill(1, width * node, width * (node + 1));
    for (const { sum } of conditions) for (const unknown of sum.keys()) used[unknown] = 1;
    used.forEach(
      (isUsed, unknown) =>
        isUsed || given.has(unknown) || idle.push([unknown, new Map<number, number>()]),
    );
  }
  for (const [unknown] of idle) {
    const { nodes, axes, values } = nodalLoads;
    const node = Math.floor(unknown / width);
    if (
      nodes.some(
        (own, i) => own === node && values[i] * axisOf(node, axes[i])[unknown % width] !== 0,
      )
    )
      throw new InputError(
        `Node ${nodeLabel(mesh, node)} is loaded in a direction that no element or equation resists.`,
      );
  }

  const elimination = new Elimination(1e-10, given);
  const clash = conditions.find(({ sum }) => !elimination.require(sum));
  if (clash)
    throw new InputError(
      `The supports and equations contradict each other at node ${nodeLabel(mesh, clash.node)}.`,
    );
  return { width, given, skewed, dependents: [...elimination.dependents(), ...idle] };
}
