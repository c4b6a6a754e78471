import * as fc from 'fast-check';
import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { blockMesh } from '#engine/mesh/block.ts';
import { FACES } from '#engine/mesh/mesh.ts';
import { firstHit } from '#engine/mesh/picking.ts';
import { sectionOf } from '#engine/mesh/section.ts';
import { boundingFaces, skinOf } from '#engine/mesh/skin.ts';
import { blended, CUT, positionsOf } from '#engine/mesh/surface.ts';
import { cross, dot, minus, plus, times, unit, vectorAt } from '#engine/mesh/vectors.ts';

const SOLIDS = ['tet4', 'tet10', 'wedge6', 'wedge15', 'hex8', 'hex20'];
const oneMaterial = (mesh) => new Uint32Array(mesh.elementIds.length);
const skinFor = (mesh, materials = oneMaterial(mesh)) =>
  skinOf(mesh, boundingFaces(mesh), materials);
/** The unit cube, with its inner nodes moved about. */
const cube = (type, warp = 0.6) =>
  blockMesh(
    [3, 2, 2],
    () => type,
    (u, v, w) => {
      const push = 8 * warp * u * (1 - u) * v * (1 - v) * w * (1 - w);
      return [u + push, v - push, w + push / 2];
    },
  );
const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((n) => n / 1000);
const directions = fc.tuple(between(0.05, 1), between(-1, 1), between(-1, 1)).map(unit);

function measure(mesh, surface, isWanted = () => true) {
  const positions = positionsOf(surface, mesh.coordinates);
  const corners = [...surface.faces.keys()]
    .filter((index) => isWanted(surface.faces[index]))
    .map((index) => range(3).map((k) => vectorAt(positions, surface.triangles[3 * index + k])));
  const areas = corners.map(([a, b, c]) => times(cross(minus(b, a), minus(c, a)), 0.5));
  const lengthOf = (lines) =>
    sum(range(0, lines.length, 2), (k) =>
      Math.hypot(...minus(vectorAt(positions, lines[k]), vectorAt(positions, lines[k + 1]))),
    );
  return {
    area: sum(areas, (area) => Math.hypot(...area)),
    facing: areas.reduce((total, area) => plus(total, area), [0, 0, 0]),
    volume: sum(corners, ([a], index) => dot(a, areas[index]) / 3),
    edges: lengthOf(surface.edges),
    features: lengthOf(surface.features),
  };
}

test.each(SOLIDS)("a cube of %s has the cube's skin, facing out, with its 12 creases", (type) => {
  const mesh = cube(type);
  const { area, volume, features } = measure(mesh, skinFor(mesh));
  expect([area, volume, features]).toEqual([6, 1, 12].map((value) => expect.closeTo(value, 5)));
});

test.each(['tri6', 'quad8'])('%s elements follow a curve through their mid-nodes', (type) => {
  const mesh = blockMesh(
    [1, 3],
    () => type,
    (u, v) => times([Math.cos((v * Math.PI) / 2), Math.sin((v * Math.PI) / 2)], 1 + u),
  );
  const { area, features } = measure(mesh, skinFor(mesh));
  // Straight sides would be 4.5% short of the area.
  expect(area / (0.75 * Math.PI)).toBeCloseTo(1, 2);
  expect(features).toBeCloseTo(2 + 1.5 * Math.PI, 2);
});

test('each edge is drawn once, and is a feature where materials meet', () => {
  const mesh = blockMesh(
    [2, 3],
    () => 'quad4',
    (u, v) => [2 * u, 3 * v],
  );
  const { edges, features } = measure(mesh, skinFor(mesh, Uint32Array.of(0, 1, 0, 1, 0, 1)));
  expect([edges, features]).toEqual([expect.closeTo(4, 5), expect.closeTo(13, 5)]);
});

test('an element deep inside has a skin of its own', () => {
  const mesh = blockMesh(
    [3, 3, 3],
    () => 'hex8',
    (...place) => times(place, 3),
  );
  const faces = boundingFaces(mesh, { elements: Uint32Array.of(13) });
  expect(measure(mesh, skinOf(mesh, faces, oneMaterial(mesh))).volume).toBeCloseTo(1, 5);
});

/** Of the unit cube where normal · x < offset, by inclusion and exclusion of its corners. */
function theory({ normal, offset }) {
  const over = (power) =>
    sum(range(8), (bits) => {
      const corner = range(3).map((axis) => (bits >> axis) & 1);
      return (-1) ** sum(corner) * Math.max(0, offset - dot(normal, corner)) ** power;
    }) / normal.reduce((product, value) => product * value);
  return { volume: over(3) / 6, cap: over(2) / 2 };
}

test.each(SOLIDS)('any section of %s elements has the area and volume of theory', async (type) => {
  const mesh = cube(type);
  const skin = skinFor(mesh);
  const slanted = directions.filter((normal) => normal.every((value) => Math.abs(value) > 0.02));
  await fc.assert(
    fc.property(slanted, between(-0.6, 0.6), (normal, shift) => {
      const plane = { normal, offset: dot(normal, [0.5, 0.5, 0.5]) + shift };
      const section = sectionOf(mesh, skin, plane);
      const cap = measure(mesh, section, (face) => face % FACES === CUT);
      expect(dot(cap.facing, normal)).toBeCloseTo(theory(plane).cap, 4);
      // The fan in an element that is not convex overlaps itself a little.
      expect(cap.area).toBeLessThan(theory(plane).cap + 0.02);
      expect(measure(mesh, section).volume).toBeCloseTo(theory(plane).volume, 4);
    }),
    { numRuns: 6 },
  );
});

test.each([1, -1])(
  'a section along faces is capped once, by the elements that stay (%i)',
  (sign) => {
    const mesh = cube('hex20', 0);
    const section = sectionOf(mesh, skinFor(mesh), { normal: [0, 0, sign], offset: sign * 0.5 });
    expect(measure(mesh, section, (face) => face % FACES === CUT).area).toBeCloseTo(1, 5);
    const layers = new Set(section.faces.map((face) => Math.floor(face / FACES / 6)));
    expect([...layers]).toEqual([sign > 0 ? 0 : 1]);
  },
);

test('the cap shows what is inside a quadratic element, and not only on its faces', () => {
  const mesh = blockMesh(
    [1, 1, 1],
    () => 'hex20',
    (...place) => place,
  );
  const bump = ([x, y, z]) => x * (1 - x) + y * (1 - y) + z;
  const section = sectionOf(mesh, skinFor(mesh), { normal: [0, 0, 1], offset: 0.3 });
  const values = blended(section, (node) => bump(vectorAt(mesh.coordinates, node)));
  const ray = { point: [0.5, 0.5, 0.6], direction: [0, 0, -1] };
  const { triangle, shares } = firstHit(
    positionsOf(section, mesh.coordinates),
    section.triangles,
    ray,
  );
  const value = sum(shares, (share, k) => share * values[section.triangles[3 * triangle + k]]);
  expect(value).toBeCloseTo(0.8, 5);
});

test('a ray meets a cube where it enters it, even through a node, and one beside it misses', async () => {
  const mesh = cube('tet10');
  const skin = skinFor(mesh);
  const hitBy = (ray) => firstHit(positionsOf(skin, mesh.coordinates), skin.triangles, ray);
  const inner = between(0.05, 0.95);
  await fc.assert(
    fc.property(fc.tuple(inner, inner, inner), directions, (point, direction) => {
      const entries = direction.map((along, axis) =>
        along === 0 ? -Infinity : (Number(along < 0) - point[axis]) / along,
      );
      expect(hitBy({ point, direction }).distance).toBeCloseTo(Math.max(...entries), 4);
    }),
    { numRuns: 40 },
  );
  expect(hitBy({ point: [-1, 0.5, 0.5], direction: [1, 0, 0] }).distance).toBeCloseTo(1, 6);
  expect(hitBy({ point: [-1, 1.01, 0.5], direction: [1, 0, 0] })).toBeUndefined();
});
