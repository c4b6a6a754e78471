import { fitted, shapeFunctions } from './interpolation.ts';
import { ELEMENT_TYPES, SHAPES, type ElementType } from './mesh.ts';
import { ruleOf, type Rule } from './quadrature.ts';
import type { Point, Shape } from './shapes.ts';

interface Formulation {
  /** Of its quadrature, inside and on its faces. */
  order: number;
  /** Temperatures are first sampled at this order, so that thermal strain varies no faster than strain can. */
  thermalOrder?: number;
  /** It keeps only its mean strain, and resists hourglass modes as Flanagan and Belytschko do. */
  hourglass?: true;
}

/** As CalculiX has them. */
const FORMULATIONS: Record<ElementType, Formulation> = {
  tri3: { order: 1 },
  tri6: { order: 2 },
  quad4: { order: 2, thermalOrder: 1 },
  quad4r: { order: 2, thermalOrder: 1, hourglass: true },
  quad8: { order: 3, thermalOrder: 2 },
  quad8r: { order: 2 },
  tet4: { order: 1 },
  tet10: { order: 2 },
  wedge6: { order: 1 },
  wedge15: { order: 2 },
  hex8: { order: 2, thermalOrder: 1 },
  hex8r: { order: 2, thermalOrder: 1, hourglass: true },
  hex20: { order: 3, thermalOrder: 2 },
  hex20r: { order: 2 },
};

/** A shape's functions at the points of a rule. */
export interface Sampled {
  nodes: number;
  points: number;
  weights: Float64Array;
  /** By point and then node: N, and its three natural derivatives. */
  functions: Float64Array;
}

export interface Element extends Formulation, Sampled {
  shape: Shape;
  /** By point and then node: the node's share of the temperature there. */
  temperatureShares: Float64Array;
  /** `functions`, and then those of the corners alone at its middle: wherever its Jacobian is checked. */
  probes: Float64Array;
  /** By node and then point: the point's share of the stress there. */
  extrapolation: Float64Array;
}

export function sampled(shape: Shape, order: number): Sampled {
  const rule = ruleOf(shape.cell, order);
  const functions = rule.flatMap(({ at }) => {
    const lists = [undefined, 0, 1, 2].map((by) => shapeFunctions(shape, at, by));
    return shape.nodes.flatMap((_, node) => lists.map((list) => list[node]));
  });
  return {
    nodes: shape.nodes.length,
    points: rule.length,
    weights: Float64Array.from(rule, ({ weight }) => weight),
    functions: Float64Array.from(functions),
  };
}

/** Gives the element for a place in `ELEMENT_TYPES`. */
export type Elements = (type: number) => Element;

const made: Element[] = [];

/** By its place in `ELEMENT_TYPES`. */
export function elementOf(type: number): Element {
  return (made[type] ??= tabulate(SHAPES[type], FORMULATIONS[ELEMENT_TYPES[type]]));
}

export function tabulate(shape: Shape, formulation: Formulation): Element {
  const rule = ruleOf(shape.cell, formulation.order);
  const thermal = ruleOf(shape.cell, formulation.thermalOrder ?? formulation.order);
  const atSamples = thermal.map(({ at }) => shapeFunctions(shape, at));
  const sharesAt = (at: Point) => {
    if (!formulation.thermalOrder) return shapeFunctions(shape, at);
    const shares = linearFit(shape, thermal)(at);
    return shape.nodes.map((_, node) =>
      shares.reduce((sum, share, i) => sum + share * atSamples[i][node], 0),
    );
  };
  // With more points than nodes, stress is fitted by the shape's own polynomials.
  const stressFit =
    rule.length > shape.nodes.length
      ? fitted(
          shape.basis,
          rule.map(({ at }) => at),
        )
      : linearFit(shape, rule);
  const own = sampled(shape, formulation.order);
  const straight = fitted(shape.basis.slice(0, shape.corners), shape.nodes.slice(0, shape.corners));
  const [{ at: middle }] = ruleOf(shape.cell, 1);
  const skeleton = shape.nodes.flatMap((_, node) =>
    [undefined, 0, 1, 2].map((by) => straight(middle, by)[node] ?? 0),
  );
  return {
    ...formulation,
    ...own,
    shape,
    probes: Float64Array.of(...own.functions, ...(own.nodes > shape.corners ? skeleton : [])),
    temperatureShares: Float64Array.from(rule.flatMap(({ at }) => sharesAt(at))),
    extrapolation: Float64Array.from(shape.nodes.flatMap((node) => stressFit(node))),
  };
}

/** By the corners' own polynomials, along the axes on which the rule has several points. */
function linearFit({ basis, corners }: Shape, rule: Rule) {
  const varies = (axis: number) => rule.some(({ at }) => at[axis] !== rule[0].at[axis]);
  return fitted(
    basis
      .slice(0, corners)
      .filter((powers) => powers.every((power, axis) => power === 0 || varies(axis))),
    rule.map(({ at }) => at),
  );
}
