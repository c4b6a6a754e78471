import { InputError } from '../../errors.ts';
import type { LoadStep } from '../../mesh/analysis.ts';
import { nodeLabel } from '../../mesh/mesh.ts';
import type { MeshModel } from '../../models/mesh-model.ts';
import { addTerm, Elimination, type Linear } from './elimination.ts';
import { axesIn, widthOf } from './frames.ts';

/** A step's supports and equations, in global axes. */
export interface Constraints {
  width: number;
  /** The unknowns that are simply given, and their values. */
  given: Map<number, number>;
  /** The others that are not free, each in terms of free ones. */
  dependents: [number, Linear][];
  /** The nodes that a support holds, in order. */
  supported: Uint32Array;
  /** The unknowns of nodes that no element has and no equation names, which are given as 0. */
  idle: number[];
}

export function constraintsOf(model: MeshModel, { physics, fixed }: LoadStep): Constraints {
  const { mesh, analysis } = model;
  const width = widthOf(model, physics);
  const axisOf = axesIn(model, physics);
  const given = new Map<number, number>();
  const skewed = new Map<number, { node: number; sum: Linear }>();
  const along = (sum: Linear, node: number, axis: number, factor: number) => {
    axisOf(node, axis).forEach(
      (share, i) => i < width && addTerm(sum.terms, width * node + i, factor * share),
    );
    return sum;
  };

  for (let i = 0; i < fixed.nodes.length; i++) {
    const [node, axis, value] = [fixed.nodes[i], fixed.axes[i], fixed.values[i]];
    const direction = axisOf(node, axis);
    if (axis < width && direction[axis] === 1) given.set(width * node + axis, value);
    else
      skewed.set(3 * node + axis, {
        node,
        sum: along({ terms: new Map(), constant: -value }, node, axis, 1),
      });
  }
  const conditions = [...skewed.values()];
  for (const { starts, nodes, axes, values } of analysis.equations.filter(
    (each) => each.physics === physics,
  )) {
    for (let i = 0; i + 1 < starts.length; i++) {
      const sum = { terms: new Map<number, number>(), constant: 0 };
      for (let k = starts[i]; k < starts[i + 1]; k++) along(sum, nodes[k], axes[k], values[k]);
      conditions.push({ node: nodes[starts[i]], sum });
    }
  }

  const elimination = new Elimination(1e-10);
  const named = new Set<number>();
  for (const { node, sum } of conditions) {
    for (const unknown of sum.terms.keys()) {
      const value = named.has(unknown) ? undefined : given.get(unknown);
      if (value !== undefined)
        elimination.require({ terms: new Map([[unknown, 1]]), constant: -value });
      named.add(unknown);
    }
    if (elimination.require(sum)) continue;
    const label = nodeLabel(mesh, node);
    throw new InputError(
      sum.terms.size === 0
        ? `Node ${label} is moved out of the plane of a plane mesh.`
        : `The supports and equations contradict each other at node ${label}.`,
    );
  }
  const dependents = elimination.dependents().filter(([unknown, { terms, constant }]) => {
    if (terms.size === 0) given.set(unknown, constant);
    return terms.size > 0;
  });

  const idle: number[] = [];
  if (analysis.equations.length > 0) {
    const used = new Uint8Array(mesh.nodeIds.length);
    for (const node of mesh.elementNodes) used[node] = 1;
    for (let unknown = 0; unknown < width * used.length; unknown++)
      if (!used[Math.floor(unknown / width)] && !named.has(unknown) && !given.has(unknown))
        idle.push(unknown);
    for (const unknown of idle) given.set(unknown, 0);
  }
  return {
    width,
    given,
    dependents,
    supported: Uint32Array.from(new Set(fixed.nodes)).sort(),
    idle,
  };
}
