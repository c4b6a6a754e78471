import type { Graph } from './graph.ts';

/** Nodes that are eliminated together, once its children have been. They touch only the `border`. */
export interface Front {
  own: number[];
  border: number[];
  children: Front[];
}

const LEAF = 16;
const [LEFT, RIGHT, DONE] = [1, 2, 3];

/**
 * Nested dissection (George, 1973) of a symmetric graph, by planes. It gives the fronts with children
 * first. `positions` has four values a node.
 */
export function dissect({ rows, indices }: Graph, positions: Float64Array): Front[] {
  const fronts: Front[] = [];
  /** 0 for a node that is in neither half of the piece being cut. */
  const sides = new Uint8Array(rows);
  const neighbours = (node: number) => indices.subarray(indices[node], indices[node + 1]);
  const isOnRight = (node: number) => sides[node] === RIGHT;

  /** The nodes of the left half that touch the right one. */
  const halve = (sorted: number[]) => {
    sorted.forEach((node, i) => (sides[node] = 2 * i < sorted.length ? LEFT : RIGHT));
    return sorted.filter((node) => sides[node] === LEFT && neighbours(node).some(isOnRight));
  };

  const frontOf = (piece: number[]): Front => {
    let [own, halves]: [number[], number[][]] = [piece, []];
    if (piece.length > LEAF) {
      const [{ sorted }] = [0, 1, 2]
        .map((axis) => piece.toSorted((a, b) => positions[4 * a + axis] - positions[4 * b + axis]))
        .map((sorted) => ({ sorted, cut: halve(sorted).length }))
        .sort((a, b) => a.cut - b.cut);
      own = coverOf(halve(sorted), (node) => neighbours(node).filter(isOnRight));
      for (const node of own) sides[node] = 0;
      halves = [LEFT, RIGHT].map((side) => piece.filter((node) => sides[node] === side));
      for (const node of piece) sides[node] = 0;
    }
    const children = halves.filter(({ length }) => length > 0).map(frontOf);
    for (const node of own) sides[node] = DONE;
    const touched = new Set(children.flatMap(({ border }) => border));
    for (const node of own) for (const other of neighbours(node)) touched.add(other);
    const front = { own, border: [...touched].filter((node) => sides[node] !== DONE), children };
    fronts.push(front);
    return front;
  };
  frontOf(Array.from({ length: rows }, (_, node) => node));
  return fronts;
}

/** The fewest nodes that meet every link across a cut, from a largest matching (Kőnig's theorem). */
function coverOf(lefts: number[], linksOf: (node: number) => Uint32Array): number[] {
  const links = new Map(lefts.map((node) => [node, linksOf(node)]));
  const partners = new Map<number, number>();
  // A search that fails leaves what it has met, since no later path can pass through that.
  const [metLeft, metRight] = [new Set<number>(), new Set<number>()];
  for (const start of lefts) {
    const cameFrom = new Map<number, { left: number; through?: number }>();
    const queue: { left: number; through?: number }[] = [{ left: start }];
    let end: number | undefined;
    for (let i = 0; i < queue.length && end === undefined; i++) {
      for (const right of links.get(queue[i].left) ?? []) {
        if (metRight.has(right) || cameFrom.has(right)) continue;
        cameFrom.set(right, queue[i]);
        const left = partners.get(right);
        if (left === undefined) end ??= right;
        else queue.push({ left, through: right });
      }
    }
    if (end === undefined) {
      for (const { left } of queue) metLeft.add(left);
      for (const right of cameFrom.keys()) metRight.add(right);
    }
    for (; end !== undefined; end = cameFrom.get(end)?.through)
      partners.set(end, cameFrom.get(end)?.left ?? start);
  }
  return [...lefts.filter((node) => !metLeft.has(node)), ...metRight];
}
