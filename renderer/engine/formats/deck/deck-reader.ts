import { InputError } from '../../errors.ts';
import { blankAnalysis, type Analysis } from '../../mesh/analysis.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { counted } from '../../wording.ts';
import { integerList } from '../growing-list.ts';
import { CELL_SHAPES, DROPPED, MeshDraft, SettledMesh, type MeshFile } from '../mesh-draft.ts';
import type { Card } from './cards.ts';
import { Conditions } from './conditions.ts';
import { readEquations, readFrames } from './constraints.ts';
import { readBody, type Body, type ElementBlock } from './geometry.ts';
import { unsupportedIn, type Unsupported } from './keywords.ts';
import { readMaterials, readSections } from './materials.ts';
import { DeckError, where } from './place.ts';
import { Rows } from './rows.ts';
import { scopesOf } from './scopes.ts';
import { Names } from './sets.ts';
import { readSteps } from './steps.ts';
import { Targets } from './targets.ts';

const OTHERS_NAMED = 4;
const WITHOUT_DATA = /^(MATERIAL|PART|ASSEMBLY|END(PART|INSTANCE|ASSEMBLY|STEP))$/;

/** As in CalculiX, all nodes and elements come first, then sets, then the rest, wherever they stand. */
export function readDeck(cards: Card[]): MeshFile {
  const unsupported = cards.flatMap((card) => unsupportedIn(card) ?? []);
  const draft = new MeshDraft();
  let bodies: Body[];
  try {
    bodies = scopesOf(cards).map((scope) => readBody(scope, draft));
  } catch (error) {
    // A keyword that makes nodes, say, is the likely cause of those that are missing.
    if (!(error instanceof InputError)) throw error;
    const refusal = refusalOf(unsupported);
    if (refusal) throw refusal;
    throw error;
  }
  const { dimension } = draft;
  const blocks = bodies.flatMap(({ elementBlocks }) => elementBlocks);
  const solved = blocks.filter(
    ({ first, end }) =>
      end > first && CELL_SHAPES[draft.cellTypes.values[first]].dimension === dimension,
  );
  const idealisation = solved.at(0)?.element?.idealisation;
  let fault = refusalOf([...unsupportedElements(blocks, solved), ...unsupported]);
  if (!idealisation && fault) throw fault;
  /** A fault past this point leaves a mesh to show. Only the first is told. */
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof DeckError)) throw error;
      fault ??= error;
      return undefined;
    }
  };

  const names = new Names(bodies, draft.nodeIds.length, draft.cellIds.length);
  attempt(() => names.readSets(nodesOfCellsIn(draft)));
  const equations = attempt(() => readEquations(names, draft)) ?? [];
  const settled = new SettledMesh(
    draft,
    equations.flatMap(({ nodes }) => [...nodes]),
  );
  const { mesh, unusedNodes } = settled;
  if (!settled.isSolidOrPlane) {
    fault ??= new DeckError(
      solved[0].card,
      `${solved[0].name} elements must lie in a plane of constant z`,
    );
    throw fault;
  }
  mesh.instances = instancesOf(bodies, settled);
  const targets = new Targets(names, settled);
  attempt(() => targets.readSurfaces());

  const notes: string[] = [];
  const readAnalysis = (): Analysis => {
    refuseStrayData(cards);
    const rest = bodies[bodies.length - 1];
    const materials = readMaterials(cards);
    const hasThickness = idealisation === 'plane-stress' || idealisation === 'plane-strain';
    const sections = readSections(names, settled, materials, hasThickness);
    const history = readSteps(rest.cards, new Conditions(mesh, targets, bodies.length > 1), notes);
    const used = new Set(sections.map(({ material }) => material));
    const hasHeat = history.steps.some(({ physics }) => physics === 'heat');
    return {
      idealisation,
      materials: [...materials.values()].map(({ nonlinear, ...material }, place) => {
        if (!nonlinear || !hasHeat || !used.has(place)) return material;
        throw new DeckError(
          nonlinear,
          '*CONDUCTIVITY that varies with temperature is not supported. Give one value',
        );
      }),
      sections,
      frames: readFrames(names, targets, rest),
      equations: equations.map((each) => ({ ...each, nodes: settled.nodesAt(each.nodes) })),
      ...history,
    };
  };
  const analysis = (fault ? undefined : attempt(readAnalysis)) ?? blankAnalysis(idealisation);
  mesh.sets = targets.meshSets();
  const markers = draft.cellIds.length - mesh.elementIds.length;
  if (markers > 0 && !fault)
    notes.push(
      `${counted(markers, 'element')} of fewer dimensions, with no section, only mark sets.`,
    );
  notes.push(...names.notes, ...targets.notes);
  return { format: 'Abaqus deck', mesh, analysis, unusedNodes, notes, refusal: fault?.message };
}

function unsupportedElements(blocks: ElementBlock[], solved: ElementBlock[]): Unsupported[] {
  const isSolved = new Set(solved);
  return blocks.flatMap((block): Unsupported[] => {
    const { card, name, element } = block;
    const refused = (advice: string, what = `element type ${name}`) => [
      { source: card.source, start: card.start, what, advice },
    ];
    if (element && !isSolved.has(block)) return [];
    if (!element?.idealisation)
      return refused('Only solid, plane and axisymmetric elements, such as C3D10, are solved');
    if (element.instead) return refused(`The nearest that is solved is ${element.instead}`);
    if (element.idealisation === solved[0].element?.idealisation) return [];
    return refused('Use one kind throughout', `element type ${name} beside ${solved[0].name}`);
  });
}

/** The first in full, and the names of a few others, so that they need not be met one by one. */
function refusalOf(all: Unsupported[]): DeckError | undefined {
  if (all.length === 0) return undefined;
  const [first, ...others] = Array.from(
    Map.groupBy(all, ({ what }) => what).values(),
    ([earliest]) => earliest,
  );
  const further = others.slice(0, OTHERS_NAMED).map((other) => `${other.what} (${where(other)})`);
  const sentences = [
    `${first.what} is not supported`,
    first.advice,
    further.length > 0 && `Also not supported: ${further.join('; ')}`,
  ];
  return new DeckError(first, sentences.filter(Boolean).join('. '));
}

/** Data under a keyword that takes none has lost a keyword of its own. */
function refuseStrayData(cards: Card[]): void {
  for (const card of cards) {
    const isProcedure = /^(STATIC|HEATTRANSFER)$/.test(card.keyword);
    const takesOne = isProcedure || /^(SOLIDSECTION|TRANSFORM)$/.test(card.keyword);
    if (!takesOne && !WITHOUT_DATA.test(card.keyword)) continue;
    const rows = new Rows(card);
    if (takesOne && rows.next() && isProcedure) rows.number(0, 0);
    if (rows.next())
      throw rows.fault(`this line does not belong to ${card.title}. A keyword is missing`);
  }
}

function nodesOfCellsIn({ cellTypes, cellNodes }: MeshDraft): (cells: Uint32Array) => Uint32Array {
  const starts = [0];
  return (cells) => {
    for (let cell = starts.length - 1; cell < cellTypes.length; cell++)
      starts.push(starts[cell] + CELL_SHAPES[cellTypes.values[cell]].size);
    const nodes = integerList();
    for (const cell of cells)
      for (let k = starts[cell]; k < starts[cell + 1]; k++) nodes.push(cellNodes.values[k]);
    return Uint32Array.from(new Set(nodes.copy()));
  };
}

function instancesOf(
  bodies: Body[],
  { nodePlaces, elementPlaces }: SettledMesh,
): Mesh['instances'] {
  const countIn = (places: Uint32Array, { first, count }: Body['nodes']) =>
    places
      .subarray(first, first + count)
      .reduce((sum, place) => sum + Number(place !== DROPPED), 0);
  const instances: Mesh['instances'] = [];
  let [firstNode, firstElement] = [0, 0];
  for (const { name, nodes, cells } of bodies.length > 1 ? bodies : []) {
    const own = countIn(nodePlaces, nodes);
    if (own > 0) instances.push({ name, firstNode, firstElement });
    firstNode += own;
    firstElement += countIn(elementPlaces, cells);
  }
  return instances.length > 1 ? instances : [];
}
