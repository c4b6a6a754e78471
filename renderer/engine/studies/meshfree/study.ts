import { finiteElements, type Inputs } from '../fem/study.ts';
import type { Study } from '../study.ts';
import { checkModel } from './check.ts';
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

  check: ({ mesh }, parameters) => checkModel(mesh, parameters),

  async run(inputs, parameters, context) {
    const [{ analyse }, { elementFree }] = await Promise.all([
      import('../fem/analyse.ts'),
      import('./method.ts'),
    ]);
    return analyse(inputs, parameters, context, (model) => elementFree(model, parameters, context));
  },
};
