import { InputError } from '../../errors.ts';
import { termsOf } from '../../scatter/fit.ts';
import { checkDefinition, physicsIn } from '../fem/definition-check.ts';
import { finiteElements, type Inputs } from '../fem/study.ts';
import type { Study } from '../study.ts';
import { parametersSchema } from './parameters.ts';

export const meshfree: Study<typeof parametersSchema, Inputs> = {
  id: 'meshfree',
  title: 'Meshfree',
  description: 'Solve linear elasticity on the nodes of a mesh, by element-free Galerkin',
  inputs: finiteElements.inputs,
  parameters: parametersSchema,
  outputs: {
    'result.vtu': finiteElements.outputs['result.vtu'],
    'nodes.csv': 'Displacement and stress at each node',
    'reactions.csv': 'The force at each supported node',
    'interfaces.csv': "Each material's own stress, where several meet",
    'convergence.csv': finiteElements.outputs['convergence.csv'],
    'points.csv': 'The place and weight of each integration point',
    'shape-functions.mtx': 'A row for each integration point, and a column for each node',
    ...Object.fromEntries(
      ['x', 'y', 'z'].map((axis) => [
        `derivatives-${axis}.mtx`,
        `The shape functions' derivatives along ${axis}`,
      ]),
    ),
  },
  columns: finiteElements.columns,

  check({ mesh }, parameters) {
    const {
      degree,
      neighbours,
      supports = [],
      loads = [],
      idealisation = mesh.idealisation,
    } = parameters;
    const entries = [...supports, ...loads];
    const refuse = (what: string) => {
      throw new InputError(
        `${mesh.source.file}: element-free Galerkin cannot solve ${what}. Use finite elements.`,
      );
    };
    if (idealisation === 'axisymmetric') refuse('an axisymmetric model');
    if (physicsIn(entries).heat) refuse('heat conduction, which the supports or loads ask for');
    const heated = mesh.steps.find(({ physics }) => physics === 'heat');
    if (heated && entries.length === 0) refuse(`heat conduction, which ${heated.name} asks for`);
    checkDefinition(mesh, parameters);
    const dimension = mesh.dimension === 2 ? 2 : 3;
    const fewest = 2 * termsOf(dimension, degree);
    if (neighbours !== undefined && neighbours < fewest)
      throw new InputError(
        `Neighbours: degree ${degree} in ${dimension}D needs at least ${fewest}.`,
      );
  },

  async run(inputs, parameters, context) {
    const [{ analyse }, { elementFree }] = await Promise.all([
      import('../fem/analyse.ts'),
      import('./method.ts'),
    ]);
    return analyse(inputs, parameters, context, (model) => elementFree(model, parameters, context));
  },
};
