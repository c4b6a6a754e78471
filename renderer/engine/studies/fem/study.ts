import type { LoadedMesh } from '../../models/mesh-model.ts';
import type { Study } from '../study.ts';
import { checkDefinition } from './definition-check.ts';
import { parametersSchema } from './parameters.ts';

export type Inputs = { mesh: LoadedMesh };

export const finiteElements: Study<typeof parametersSchema, Inputs> = {
  id: 'fem',
  title: 'Finite elements',
  description: 'Solve linear elasticity or steady heat flow by finite elements',
  inputs: {
    mesh: {
      kind: 'mesh',
      title: 'Mesh',
      description: 'A CalculiX or Abaqus deck, or a Gmsh or VTU mesh',
    },
  },
  parameters: parametersSchema,
  outputs: {
    'result.vtu': 'The mesh and its results, for ParaView',
    'nodes.csv': 'Displacement and stress, or temperature, at each node',
    'reactions.csv': 'The force or heat flow at each supported node',
    'flux.csv': 'The heat flux at each node',
    'interfaces.csv': "Each material's own stress or flux, where several meet",
    'convergence.csv': 'The relative residual, by iteration and by time',
  },
  columns: {
    step: 'Step',
    quantity: 'Quantity',
    value: 'Value',
    where: 'Where',
  },

  check: ({ mesh }, parameters) => checkDefinition(mesh, parameters),

  async run(inputs, parameters, context) {
    const { analyse } = await import('./analyse.ts');
    return analyse(inputs, parameters, context);
  },
};
