import { InputError } from '../../errors.ts';
import type { MeshInfo } from '../../models/mesh-model.ts';
import { termsOf } from '../../scatter/fit.ts';
import { counted, formatNumber } from '../../wording.ts';
import { checkDefinition, physicsIn } from '../fem/definition-check.ts';
import { USUAL_NEIGHBOURS, type Parameters } from './parameters.ts';

/** By dimension, at the neighbours that degree 2 usually has. Memory grows as nodes times neighbours. */
const MOST_NODES = { 2: 300_000, 3: 50_000 };
/** The share of that for which the shape functions are written. */
const WRITTEN = 1 / 5;

export function checkModel(mesh: MeshInfo, parameters: Parameters): void {
  const dimension = mesh.dimension === 2 ? 2 : 3;
  const {
    degree,
    neighbours = USUAL_NEIGHBOURS[dimension][degree],
    supports = [],
    loads = [],
    idealisation = mesh.idealisation,
  } = parameters;
  const entries = [...supports, ...loads];
  const refuse = (what: string, advice = 'Use finite elements.') => {
    throw new InputError(`${mesh.source.file}: element-free Galerkin cannot ${what}. ${advice}`);
  };
  if (idealisation === 'axisymmetric') refuse('solve an axisymmetric model');
  if (physicsIn(entries).heat) refuse('solve heat conduction, which the supports or loads ask for');
  const heated = mesh.steps.find(({ physics }) => physics === 'heat');
  if (heated && entries.length === 0)
    refuse(`solve heat conduction, which ${heated.name} asks for`);
  checkDefinition(mesh, parameters);

  const fewest = 2 * termsOf(dimension, degree);
  if (neighbours < fewest)
    throw new InputError(`Neighbours: degree ${degree} in ${dimension}D needs at least ${fewest}.`);
  const nodes = counted(mesh.nodes, 'node');
  if (mesh.nodes <= neighbours)
    refuse(
      `solve a mesh of ${nodes}, since a fit needs ${neighbours + 1}`,
      'Refine it, or use finite elements.',
    );
  const most = (MOST_NODES[dimension] * USUAL_NEIGHBOURS[dimension][2]) / neighbours;
  const limit = (share: number) =>
    `${nodes}: the limit with ${neighbours} neighbours in ${dimension}D is ${formatNumber(Math.floor(share * most))}`;
  if (mesh.nodes > most) refuse(`solve a mesh of ${limit(1)}`);
  if (parameters.shapeFunctions === 'write' && mesh.nodes > WRITTEN * most)
    refuse(`write the shape functions of ${limit(WRITTEN)}`, 'Omit them, or use a coarser mesh.');
}
