import { blankGraph, graphOfChoices, transposed, type Graph } from '../../../linalg/graph.ts';
import type { Corners } from '../../../linalg/multigrid/prolongation.ts';
import { coloursOf } from '../../../mesh/colouring.ts';
import { boxOf, SHAPES, type Mesh } from '../../../mesh/mesh.ts';
import type { Span } from '../../../spans.ts';

/** A mesh in the order in which a device works on it. */
export interface Layout {
  /** The mesh's node at each place, and each node's place. Nodes that are near in space are near here. */
  nodes: Uint32Array;
  places: Uint32Array;
  /** The mesh's element at each place, group by group. */
  elements: Uint32Array;
  /** Their nodes, by place. */
  connectivity: Graph;
  groups: Group[];
  /** The least and the greatest of each coordinate. */
  box: number[][];
}

/** Elements of one type. No two of a colour share a node. */
export interface Group {
  type: number;
  /** Its elements name a node twice, as a brick does that is collapsed to a wedge. */
  collapsed: boolean;
  colours: Span[];
}

/** With `mostInGroup`, each group has no more elements than that, which lie together. */
export function layoutOf(mesh: Mesh, mostInGroup?: number): Layout {
  const { elementTypes, elementStarts, elementNodes } = mesh;
  const box = boxOf(mesh);
  const nodes = alongCurve(mesh, box);
  const places = new Uint32Array(nodes.length);
  for (let place = 0; place < nodes.length; place++) places[nodes[place]] = place;

  const { colours: keys, count, collapsed } = coloursOf(mesh);
  for (let e = 0; e < keys.length; e++) keys[e] += 2 * elementTypes[e] * count;
  for (const e of collapsed) keys[e] += count;
  const kinds = 2 * SHAPES.length;
  const clusters = Math.ceil(keys.length / (mostInGroup ?? keys.length));
  if (mostInGroup) {
    const firsts = keys.map((_, e) => places[elementNodes[elementStarts[e]]]);
    transposed(graphOfChoices(firsts, nodes.length))
      .indices.subarray(nodes.length + 1)
      .forEach((e, rank) => (keys[e] += Math.floor(rank / mostInGroup) * kinds * count));
  }
  const { rows, indices } = transposed(graphOfChoices(keys, clusters * kinds * count));
  const elements = indices.subarray(rows + 1);
  const groups = Array.from({ length: clusters * kinds }, (_, group) => ({
    type: (group % kinds) >> 1,
    collapsed: group % 2 === 1,
    colours: Array.from(indices.subarray(group * count, (group + 1) * count), (start, colour) => ({
      start: start - rows - 1,
      length: indices[group * count + colour + 1] - start,
    })).filter(({ length }) => length > 0),
  })).filter(({ colours }) => colours.length > 0);

  const connectivity = blankGraph(elements.length, nodes.length, elementNodes.length);
  const lists = connectivity.indices;
  for (let place = 0, at = lists[0]; place < elements.length; lists[++place] = at) {
    const end = elementStarts[elements[place] + 1];
    for (let k = elementStarts[elements[place]]; k < end; k++)
      lists[at++] = places[elementNodes[k]];
  }
  return { nodes, places, elements, connectivity, groups, box };
}

const BITS = 10;
/** The bits of a number, each followed by two zeros. */
const SPREAD = new Uint32Array(2 ** BITS).map((_, value) => parseInt(value.toString(2), 8));

/** The nodes in order along Morton's curve, by a radix sort. */
function alongCurve({ coordinates }: Mesh, box: number[][]): Uint32Array {
  const [[left], [front], [bottom]] = box;
  const scale = (2 ** BITS - 0.5) / Math.max(...box.map(([low, high]) => high - low));
  const count = coordinates.length / 3;
  const keys = new Uint32Array(count);
  let [order, sorted] = [new Uint32Array(count), new Uint32Array(count)];
  for (let node = 0; node < count; node++) {
    order[node] = node;
    keys[node] =
      SPREAD[((coordinates[3 * node] - left) * scale) | 0] |
      (SPREAD[((coordinates[3 * node + 1] - front) * scale) | 0] << 1) |
      (SPREAD[((coordinates[3 * node + 2] - bottom) * scale) | 0] << 2);
  }
  const mask = 2 ** BITS - 1;
  for (let shift = 0; shift < 3 * BITS; shift += BITS) {
    const next = new Uint32Array(mask + 2);
    for (let node = 0; node < count; node++) next[((keys[node] >> shift) & mask) + 1]++;
    for (let digit = 1; digit <= mask; digit++) next[digit] += next[digit - 1];
    for (let i = 0; i < count; i++) sorted[next[(keys[order[i]] >> shift) & mask]++] = order[i];
    [order, sorted] = [sorted, order];
  }
  return order;
}

/** For each node, the corners that it lies between, or itself if it is one. Where all are corners it gives nothing. */
export function cornersOf({ nodes, connectivity, groups }: Layout): Corners | undefined {
  if (groups.every(({ type }) => SHAPES[type].corners === SHAPES[type].nodes.length))
    return undefined;
  const { indices } = connectivity;
  const CORNER = -2;
  const ends = new Int32Array(2 * nodes.length).fill(-1);
  for (const { type, colours } of groups) {
    const { corners, edges, nodes: own } = SHAPES[type];
    const [firsts, seconds] = [0, 1].map((end) => Int32Array.from(edges, (edge) => edge[end]));
    const last = colours[colours.length - 1];
    for (
      let at = indices[colours[0].start];
      at < indices[last.start + last.length];
      at += own.length
    ) {
      for (let k = 0; k < corners; k++) ends[2 * indices[at + k]] = CORNER;
      for (let k = corners; k < own.length; k++) {
        const node = indices[at + k];
        if (ends[2 * node] !== -1) continue;
        ends[2 * node] = indices[at + firsts[k - corners]];
        ends[2 * node + 1] = indices[at + seconds[k - corners]];
      }
    }
  }
  const numbers = new Uint32Array(nodes.length);
  const corners: number[] = [];
  for (let node = 0; node < nodes.length; node++)
    if (ends[2 * node] < 0) numbers[node] = corners.push(node) - 1;
  const graph = blankGraph(nodes.length, corners.length, 2 * nodes.length - corners.length);
  let at = nodes.length + 1;
  for (let node = 0; node < nodes.length; graph.indices[++node] = at) {
    const isCorner = ends[2 * node] < 0;
    const a = numbers[isCorner ? node : ends[2 * node]];
    const b = numbers[isCorner ? node : ends[2 * node + 1]];
    graph.indices[at++] = Math.min(a, b);
    if (a !== b) graph.indices[at++] = Math.max(a, b);
  }
  return { ...graph, indices: graph.indices.subarray(0, at), nodes: corners };
}
