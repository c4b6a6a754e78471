import { z } from 'zod';
import { InputError } from '../errors.ts';
import { idealisations, physicsSchema, type Analysis } from '../mesh/analysis.ts';
import { boxOf, dimensionOf, ELEMENT_TYPES, type Mesh } from '../mesh/mesh.ts';
import { counted, formatNumber } from '../wording.ts';
import { originSchema, type Origin } from './origin.ts';

const MAX_NODES = 2 ** 25;
const MAX_ELEMENTS = 2 ** 26;
const NAMES_SHOWN = 12;

export const meshInfoSchema = originSchema.extend({
  kind: z.literal('mesh'),
  /** As in the file. The mesh has `unusedNodes` fewer. */
  nodes: z.int().positive(),
  unusedNodes: z.int().nonnegative(),
  /** Those of the highest dimension. Any others only mark sets. */
  elements: z.int().positive(),
  dimension: z.int().min(2).max(3),
  types: z.record(z.string(), z.int()),
  box: z.array(z.tuple([z.number(), z.number()])).length(3),
  idealisation: z.enum(idealisations).optional(),
  materials: z.array(z.string()),
  steps: z.array(z.object({ name: z.string(), physics: physicsSchema })),
  sets: z.array(z.object({ name: z.string(), of: z.string(), size: z.int() })),
  /** Why its analysis cannot be solved, as a sentence with the file and line. Its mesh can still be shown. */
  refusal: z.string().optional(),
});
export type MeshInfo = z.infer<typeof meshInfoSchema>;

export interface MeshModel {
  mesh: Mesh;
  analysis: Analysis;
}
export interface LoadedMesh extends MeshInfo, MeshModel {}

export function checkMeshSize(nodes: number, elements: number): void {
  if (nodes > MAX_NODES || elements > MAX_ELEMENTS) {
    throw new InputError(
      `the mesh is above the limit of ${formatNumber(MAX_NODES)} nodes and ${formatNumber(MAX_ELEMENTS)} elements`,
    );
  }
}

export function loadedMesh(
  origin: Origin,
  { mesh, analysis }: MeshModel,
  { unusedNodes = 0, refusal }: Partial<Pick<MeshInfo, 'unusedNodes' | 'refusal'>> = {},
): LoadedMesh {
  const counts = ELEMENT_TYPES.map(() => 0);
  for (const type of mesh.elementTypes) counts[type]++;
  const types = ELEMENT_TYPES.map((name, type) => [name, counts[type]] as const);
  return {
    ...origin,
    kind: 'mesh',
    nodes: mesh.nodeIds.length + unusedNodes,
    unusedNodes,
    elements: mesh.elementIds.length,
    dimension: dimensionOf(mesh),
    types: Object.fromEntries(types.filter(([, count]) => count > 0)),
    box: boxOf(mesh),
    idealisation: analysis.idealisation,
    materials: analysis.materials.map(({ name }) => name),
    steps: analysis.steps.map(({ name, physics }) => ({ name, physics })),
    sets: mesh.sets.map(({ name, of, members }) => ({ name, of, size: members.length })),
    refusal,
    mesh,
    analysis,
  };
}

export function meshFacts(model: MeshInfo): [string, string][] {
  const { source, nodes, unusedNodes, types, box, dimension, idealisation, steps } = model;
  const facts: [string, string | undefined][] = [
    ['File', `${source.file} (${source.format})`],
    ['Nodes', formatNumber(nodes) + (unusedNodes ? `, ${formatNumber(unusedNodes)} unused` : '')],
    ['Elements', listed(Object.entries(types).map(([type, n]) => `${formatNumber(n)} ${type}`))],
    [
      'Size',
      box
        .slice(0, dimension)
        .map(([low, high]) => formatNumber(high - low))
        .join(' × '),
    ],
    ['Taken as', idealisation?.replace('-', ' ')],
    ['Materials', listed(model.materials)],
    ['Steps', listed(steps.map(({ name, physics }) => `${name} (${physics})`))],
    ['Sets', listed([...new Set(model.sets.map(({ name }) => name))])],
    ['Not solvable', model.refusal],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

/** The first few names, and how many more there are. */
export function listed(names: string[]): string {
  const more = names.length - NAMES_SHOWN;
  return (
    names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${counted(more, 'other')}` : '')
  );
}
