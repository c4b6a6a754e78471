import { NO_MATERIAL, sectionsOf, type Analysis, type Material } from '../mesh/analysis.ts';
import type { Property } from '../mesh/analysis.ts';
import { dimensionOf, ELEMENT_TYPES } from '../mesh/mesh.ts';
import { vectorAt } from '../mesh/vectors.ts';
import type { MeshModel } from '../models/mesh-model.ts';
import { nameOfElement } from './deck/element-names.ts';
import { Numbering, numbers } from './deck/numbering.ts';
import { isThermal, stepLines, temperatureLines } from './deck/step-lines.ts';
import { integerList } from './growing-list.ts';

const ENTRIES_A_LINE = 16;
const TERMS_A_LINE = 4;
const PIECE_LENGTH = 2 ** 20;

/** A flat deck that CalculiX runs, in pieces. */
export function* deckText(model: MeshModel): Generator<string> {
  let piece = '';
  for (const line of linesOf(model)) {
    piece += `${line}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

function* linesOf(model: MeshModel): Generator<string> {
  const { mesh, analysis } = model;
  const numbering = new Numbering(mesh);
  // Sets come before their uses, so all are named first.
  const materials = analysis.materials.map(({ name }) => numbering.safeName('materials', name));
  const sections = soleSections(model).map(({ elements, material, thickness }) => [
    `*SOLID SECTION, ELSET=${numbering.setOf('elements', elements, materials[material])}, MATERIAL=${materials[material]}`,
    ...(analysis.idealisation?.startsWith('plane') ? [numbers(thickness)] : []),
  ]);
  const frames = analysis.frames.map(({ kind, a, b, nodes }) => [
    `*TRANSFORM, NSET=${numbering.setOf('nodes', nodes, 'TURNED')}, TYPE=${kind[0].toUpperCase()}`,
    numbers(...a, ...b),
  ]);
  const loaded = analysis.steps.map(({ bodyLoads }) =>
    bodyLoads.map(({ elements }) => numbering.setOf('elements', elements, 'LOADED')),
  );
  const every = mesh.nodeIds.map((_, node) => node);
  const { initialTemperatures: initial } = analysis;
  const unheated =
    isThermal(model) && (initial?.nodes.length ?? 0) < every.length
      ? [`${numbering.setOf('nodes', every, 'NALL')}, 0`]
      : [];

  yield* ['*HEADING', 'Written by Fieldbench'];
  yield* meshLines(model, numbering);
  yield* setLines(numbering);
  for (const [i, material] of analysis.materials.entries())
    yield* materialLines(material, materials[i]);
  yield* [...sections, ...frames].flat();
  for (const equations of analysis.equations) yield* equationLines(equations, numbering);
  if (isThermal(model)) yield* ['*INITIAL CONDITIONS, TYPE=TEMPERATURE', ...unheated];
  if (initial) yield* temperatureLines(initial, numbering);
  for (const [i, step] of analysis.steps.entries())
    yield* stepLines(model, step, numbering, loaded[i]);
}

function* meshLines({ mesh, analysis }: MeshModel, numbering: Numbering): Generator<string> {
  const isSolid = dimensionOf(mesh) === 3;
  for (const { name, firstNode, firstElement } of mesh.instances)
    yield `** ${name || 'The assembly'} starts at node ${firstNode + 1} and element ${firstElement + 1}`;
  yield '*NODE';
  for (const [node, id] of numbering.nodes.entries()) {
    const [x, y, z] = vectorAt(mesh.coordinates, node);
    yield `${id}, ${numbers(x, y, isSolid ? z : 0)}`;
  }
  const idealisation = analysis.idealisation ?? (isSolid ? 'solid' : 'plane-stress');
  for (const [element, type] of mesh.elementTypes.entries()) {
    if (type !== mesh.elementTypes[element - 1])
      yield `*ELEMENT, TYPE=${nameOfElement(ELEMENT_TYPES[type], idealisation)}`;
    yield [...inLines([numbering.elements[element], ...numbering.nodesOf(element)])].join(',\n');
  }
}

function* setLines(numbering: Numbering): Generator<string> {
  for (const { name, of, members } of numbering.sets) {
    if (of === 'faces') {
      yield `*SURFACE, NAME=${name}, TYPE=ELEMENT`;
      for (const face of members) yield numbering.face(face, 'S');
    } else {
      yield of === 'nodes' ? `*NSET, NSET=${name}` : `*ELSET, ELSET=${name}`;
      yield* inLines(members.map((member) => numbering[of][member]));
    }
  }
}

function* inLines(ids: Uint32Array | number[]): Generator<string> {
  for (let at = 0; at < ids.length; at += ENTRIES_A_LINE)
    yield ids.slice(at, at + ENTRIES_A_LINE).join(', ');
}

function materialLines(material: Material, name: string): string[] {
  const { elastic, density, expansion, expansionZero, conductivity } = material;
  const card = (keyword: string, table: Property | undefined, width?: number) =>
    table
      ? [
          keyword,
          ...table.map(({ temperature, values }) =>
            numbers(...values.slice(0, width), ...(table.length > 1 ? [temperature] : [])),
          ),
        ]
      : [];
  const isOrthotropic = conductivity?.some(({ values }) => new Set(values).size > 1);
  return [
    `*MATERIAL, NAME=${name}`,
    ...card('*ELASTIC', elastic),
    ...card('*DENSITY', density),
    ...card(`*EXPANSION, ZERO=${numbers(expansionZero ?? 0)}`, expansion),
    ...(isOrthotropic
      ? card('*CONDUCTIVITY, TYPE=ORTHO', conductivity)
      : card('*CONDUCTIVITY', conductivity, 1)),
  ];
}

/** The sections, with each element in the last of them alone. */
function soleSections({ mesh, analysis }: MeshModel): Analysis['sections'] {
  const members = analysis.sections.map(integerList);
  sectionsOf(analysis, mesh.elementIds.length).forEach((section, element) => {
    if (section !== NO_MATERIAL) members[section].push(element);
  });
  return analysis.sections
    .map((section, i) => ({ ...section, elements: members[i].copy() }))
    .filter(({ elements }) => elements.length > 0);
}

function* equationLines(
  { physics, starts, nodes, axes, values }: Analysis['equations'][number],
  numbering: Numbering,
): Generator<string> {
  yield '*EQUATION';
  for (let i = 0; i + 1 < starts.length; i++) {
    const terms = Array.from(nodes.subarray(starts[i], starts[i + 1]), (node, k) => {
      const freedom = physics === 'heat' ? 11 : axes[starts[i] + k] + 1;
      return `${numbering.nodes[node]}, ${freedom}, ${numbers(values[starts[i] + k])}`;
    });
    yield String(terms.length);
    for (let at = 0; at < terms.length; at += TERMS_A_LINE)
      yield terms.slice(at, at + TERMS_A_LINE).join(', ');
  }
}
