import { median, range, sum } from 'd3-array';
import { roundBelow } from '../../../figures/map-furniture.ts';
import {
  boxOf,
  dimensionOf,
  nodeLabel,
  nodesOfElement,
  SHAPES,
  type Mesh,
} from '../../../mesh/mesh.ts';
import { blended, positionsOf, type Surface } from '../../../mesh/surface.ts';
import { minus, vectorAt } from '../../../mesh/vectors.ts';
import { formatValue } from '../../../wording.ts';
import type { Field, QuantityName } from './quantities.ts';
import { sizesOf, type Solution } from '../solution.ts';

// A drawing is about the origin and has a diagonal of 1, so that f32 holds a part that is far away.

/** Where the nodes are drawn. */
export interface Pose {
  /** x, y and z of each node. */
  places: Float32Array;
  /** The length in the model that is drawn as 1. */
  size: number;
  /** What the displacements are multiplied by. */
  deformation: number;
}

export interface Tag {
  node: number;
  point: number[];
  words: string;
}

/** What the colours mean. Contours run from `low` to `high`, and the values from `least` to `greatest`. */
export type Key =
  | { quantity: QuantityName; low: number; high: number; least: number; greatest: number }
  | { title: string; names: string[] };

export interface Paint {
  key: Key;
  /** Each vertex's place among the key's colours, from 0 to 1. */
  shades: Float32Array;
  extremes: Tag[];
}

export interface Drawing
  extends Paint, Pick<Surface, 'triangles' | 'edges' | 'features'>, Omit<Pose, 'places'> {
  isPlane: boolean;
  positions: Float32Array;
  /** About how long an element's edge is. */
  grain: number;
}

/** The most that an automatic scale moves a node, as a share of the diagonal. */
const VISIBLE = 0.12;
/** A field that varies by less than this share is uniform, but for rounding. */
const UNIFORM = 1e-6;

export function poseOf(mesh: Mesh, solution?: Solution, scale: number | 'auto' = 0): Pose {
  const box = boxOf(mesh);
  const size = Math.hypot(...box.map(([low, high]) => high - low)) || 1;
  const moves = solution?.physics === 'elasticity' ? solution.unknowns : undefined;
  const automatic = (moves: Float64Array[]) =>
    roundBelow((VISIBLE * size) / sizesOf(moves).reduce((most, move) => Math.max(most, move)));
  const wanted = moves ? (scale === 'auto' ? automatic(moves) : scale) : 0;
  const deformation = Number.isFinite(wanted) ? wanted : 1;
  const places = new Float32Array(mesh.coordinates.length);
  box.forEach(([low, high], axis) => {
    const middle = (low + high) / 2;
    for (let node = 0; node < mesh.nodeIds.length; node++) {
      const move = moves ? deformation * moves[axis][node] : 0;
      places[3 * node + axis] = (mesh.coordinates[3 * node + axis] - middle + move) / size;
    }
  });
  return { places, size, deformation };
}

/** Each end of the contours is the field's own, unless it is given. */
export function contoured(
  { mesh, materials, field }: { mesh: Mesh; materials: Uint32Array; field: Field },
  surface: Surface,
  { places }: Pose,
  ends: { low?: number; high?: number } = {},
): Paint {
  const { quantity, valueAt, least, greatest } = field;
  const low = ends.low ?? Math.min(least.value, ends.high ?? Infinity);
  const top = ends.high ?? Math.max(greatest.value, low);
  const high = top - low > UNIFORM * Math.abs(top) ? top : low;
  const values = blended(surface, (node, element) => valueAt(node, materials[element]));
  const isUniform = greatest.value - least.value <= UNIFORM * Math.abs(greatest.value);
  return {
    key: { quantity, low, high, least: least.value, greatest: greatest.value },
    shades: new Float32Array(values.map((value) => (value - low) / (high - low || Infinity))),
    extremes: Object.entries(isUniform ? {} : { Min: least, Max: greatest }).map(
      ([name, { node, value }]) => ({
        node,
        point: vectorAt(places, node),
        words: `${name} ${formatValue(value)} at node ${nodeLabel(mesh, node)}`,
      }),
    ),
  };
}

/** Each element has the colour of its place among the names, and any beyond them has the last. */
export function grouped(
  surface: Surface,
  groups: Uint32Array,
  title: string,
  names: string[],
): Paint {
  const shades = new Float32Array(surface.elements.length).map(
    (_, vertex) =>
      (Math.min(groups[surface.elements[vertex]], names.length - 1) + 0.5) / names.length,
  );
  return { key: { title, names }, shades, extremes: [] };
}

export function drawingOf(mesh: Mesh, surface: Surface, pose: Pose, paint: Paint): Drawing {
  const { triangles, edges, features } = surface;
  const { places, size, deformation } = pose;
  return {
    ...paint,
    triangles,
    edges,
    features,
    size,
    deformation,
    isPlane: dimensionOf(mesh) === 2,
    positions: positionsOf(surface, places),
    grain: grainOf(mesh, places),
  };
}

/** A harmonic mean, since it is the short edges of an element that crowd the long ones. */
function grainOf(mesh: Mesh, places: Float32Array): number {
  const count = mesh.elementIds.length;
  const grains = range(0, count, Math.ceil(count / 200)).map((element) => {
    const corners = Array.from(nodesOfElement(mesh, element), (node) => vectorAt(places, node));
    const { edges } = SHAPES[mesh.elementTypes[element]];
    return (
      edges.length /
      sum(edges, ([a, b]) => 1 / (Math.hypot(...minus(corners[a], corners[b])) || Infinity))
    );
  });
  return median(grains) ?? 0;
}

/** Edges fade as they crowd, so that they never hide the colours. */
export function edgeOpacity({ grain }: Drawing, pixel: number): number {
  return Math.max(0, Math.min(0.42, (grain / pixel - 2) / 30));
}

/** Few enough of some points to frame quickly, with those that lie farthest along each axis. */
export function hullOf(positions: Float32Array): Float32Array {
  const count = positions.length / 3;
  const chosen = range(0, count, Math.ceil(count / 5000));
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [0, 0];
    for (let i = 0; i < count; i++) {
      if (positions[3 * i + axis] < positions[3 * low + axis]) low = i;
      if (positions[3 * i + axis] > positions[3 * high + axis]) high = i;
    }
    chosen.push(low, high);
  }
  return Float32Array.from(chosen.flatMap((i) => vectorAt(positions, i)));
}
