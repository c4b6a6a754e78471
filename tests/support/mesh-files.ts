import { InputError } from '#engine/errors.ts';
import { readMesh } from '#engine/formats/mesh-file.ts';
import { blankAnalysis } from '#engine/mesh/analysis.ts';
import { eachFacePoint } from '#engine/mesh/face-points.ts';
import { dimensionOf, FACES, nodeLabel, nodesOfElement, SHAPES } from '#engine/mesh/mesh.ts';
import { elementOf } from '#engine/mesh/elements.ts';
import { cross, dot, minus, plus, vectorAt } from '#engine/mesh/vectors.ts';

const bytesFrom = (content) => (typeof content === 'string' ? Buffer.from(content) : content);

export function meshFrom(content, name = 'part.inp', included = {}) {
  return readMesh({ name, bytes: bytesFrom(content) }, {}, async (path) => {
    if (!Object.hasOwn(included, path)) throw new InputError(`${path}: there is no such file.`);
    return bytesFrom(included[path]);
  });
}

/** Why a file cannot be solved, whether or not its mesh can be read. */
export function faultIn(...file) {
  return meshFrom(...file).then(
    ({ refusal }) => refusal,
    (error) => {
      if (!(error instanceof InputError)) throw error;
      return error.message;
    },
  );
}

/** Lines of a deck, with semicolons for line ends. */
export const lines = (...texts) => `${texts.filter(Boolean).join(';').replaceAll(';', '\n')}\n`;

/** A unit brick, in 11 lines. */
export const BRICK =
  '*NODE,NSET=NALL;1,0,0,0;2,1,0,0;3,1,1,0;4,0,1,0;5,0,0,1;6,1,0,1;7,1,1,1;8,0,1,1;' +
  '*ELEMENT,TYPE=C3D8,ELSET=EALL;1,1,2,3,4,5,6,7,8';
/** With sets and a material, in 27 lines. */
export const CUBE =
  `${BRICK};*NSET,NSET=BASE;1,2,3,4;*NSET,NSET=TOP;5,6,7,8;*SURFACE,NAME=LID;1,S2;` +
  '*MATERIAL,NAME=M;*ELASTIC;100,0.25;*DENSITY;2;*EXPANSION;1e-3;*CONDUCTIVITY;1;' +
  '*SOLID SECTION,ELSET=EALL,MATERIAL=M';
export const staticStep = (...cards) => ['*STEP;*STATIC', ...cards, '*END STEP'].join(';');
export const heatStep = (...cards) =>
  ['*STEP;*HEAT TRANSFER,STEADY STATE;1,1', ...cards, '*END STEP'].join(';');

/** Such as { '7 z': 2 }. Values for one unknown add up. */
export function byUnknown(mesh, { nodes, axes, values }) {
  const sums = {};
  nodes.forEach((node, i) => {
    const key = nodeLabel(mesh, node) + (axes ? ` ${'xyz'[axes[i]]}` : '');
    sums[key] = (sums[key] ?? 0) + values[i];
  });
  return sums;
}

export function setIn({ sets }, name, of) {
  return sets.find((set) => set.name === name && set.of === of)?.members;
}

/** The volume or area. An inverted solid counts as negative. */
export function measureOf(mesh) {
  let total = 0;
  mesh.elementTypes.forEach((type, element) => {
    const { points, weights, functions } = elementOf(type);
    const nodes = [...nodesOfElement(mesh, element)];
    for (let point = 0; point < points; point++) {
      const [a, b, c] = [1, 2, 3].map((by) =>
        nodes.reduce(
          (sum, node, k) =>
            plus(
              sum,
              vectorAt(mesh.coordinates, node),
              functions[4 * (point * nodes.length + k) + by],
            ),
          [0, 0, 0],
        ),
      );
      const normal = cross(a, b);
      total += weights[point] * (dimensionOf(mesh) === 3 ? dot(normal, c) : Math.abs(normal[2]));
    }
  });
  return total;
}

export function areaOf(mesh, faces) {
  let total = 0;
  eachFacePoint({ mesh, analysis: blankAnalysis() }, faces, ({ area }) => (total += area));
  return total;
}

/** How far any middle node is from the middle of its edge. A wrong order of nodes shows here. */
export function midpointGap(mesh) {
  const gaps = [...mesh.elementTypes].flatMap((type, element) => {
    const { corners, edges } = SHAPES[type];
    const at = Array.from(nodesOfElement(mesh, element), (node) =>
      vectorAt(mesh.coordinates, node),
    );
    return at
      .slice(corners)
      .map((middle, i) =>
        Math.hypot(...plus(minus(middle, at[edges[i][0]]), minus(middle, at[edges[i][1]]))),
      );
  });
  return Math.max(0, ...gaps);
}

export const faceOf = (element, side) => FACES * element + side - 1;
