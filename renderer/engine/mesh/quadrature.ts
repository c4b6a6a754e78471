import type { Cell, Point } from './shapes.ts';

export type Rule = { at: Point; weight: number }[];

const GAUSS = [
  [[0, 2]],
  [-1, 1].map((side) => [side / Math.sqrt(3), 1]),
  [-1, 0, 1].map((side) => [side * Math.sqrt(0.6), side === 0 ? 8 / 9 : 5 / 9]),
];

/** The centroid, or for order 2 a point towards each corner. */
function simplex(dimension: number, order: number): Rule {
  const volume = dimension === 2 ? 1 / 2 : 1 / 6;
  const point = (value: (axis: number) => number): Point => [
    value(0),
    value(1),
    dimension === 2 ? 0 : value(2),
  ];
  if (order === 1) return [{ at: point(() => 1 / (dimension + 1)), weight: volume }];
  const near = dimension === 2 ? 1 / 6 : (5 - Math.sqrt(5)) / 20;
  return Array.from({ length: dimension + 1 }, (_, corner) => ({
    at: point((axis) => (axis === corner - 1 ? 1 - dimension * near : near)),
    weight: volume / (dimension + 1),
  }));
}

/** Six points, which are exact to degree 4. */
const FINE_TRIANGLE: Rule = [
  [0.4459484909159649, 0.1116907948390057],
  [0.09157621350977074, 0.05497587182766094],
].flatMap(([near, weight]) =>
  [0, 1, 2].map((corner) => ({
    at: [corner === 1 ? 1 - 2 * near : near, corner === 2 ? 1 - 2 * near : near, 0] as const,
    weight,
  })),
);

/** A rule, swept along one more axis. */
function swept(rule: Rule, axis: number, order: number): Rule {
  return GAUSS[order - 1].flatMap(([place, share]) =>
    rule.map(({ at, weight }) => ({
      at: at.with(axis, place) as unknown as Point,
      weight: weight * share,
    })),
  );
}

/** `order` is the number of Gauss points each way. A wedge has one more along its length. */
export function ruleOf(cell: Cell, order: number): Rule {
  switch (cell) {
    case 'line':
      return swept([{ at: [0, 0, 0], weight: 1 }], 0, order);
    case 'quadrilateral':
      return swept(ruleOf('line', order), 1, order);
    case 'brick':
      return swept(ruleOf('quadrilateral', order), 2, order);
    case 'triangle':
      return order > 2 ? FINE_TRIANGLE : simplex(2, order);
    case 'tetrahedron':
      return simplex(3, order);
    case 'wedge':
      return swept(simplex(2, order), 2, order + 1);
  }
}
