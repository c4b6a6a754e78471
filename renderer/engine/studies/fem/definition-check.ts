import { InputError } from '../../errors.ts';
import { listed, type MeshInfo } from '../../models/mesh-model.ts';
import { fieldsOf } from '../fields.ts';
import type { LoadEntry, SupportEntry } from './entries.ts';
import { parametersSchema, type Parameters } from './parameters.ts';

const OF_HEAT = ['temperature', 'flux', 'film', 'source'];
const OF_NEITHER = ['on', 'stressFreeTemperature'];

/** Which physics some supports and loads call for. */
export function physicsIn(entries: (SupportEntry | LoadEntry)[]) {
  const keys = entries.flatMap(Object.keys).filter((key) => !OF_NEITHER.includes(key));
  return {
    heat: keys.some((key) => OF_HEAT.includes(key)),
    elasticity: keys.some((key) => !OF_HEAT.includes(key)),
  };
}

/** What the mesh's description shows to be missing or wrong, with what to add. */
export function checkDefinition(mesh: MeshInfo, parameters: Parameters): void {
  if (mesh.refusal) throw new InputError(mesh.refusal);
  const { materials, supports = [], loads = [], idealisation = mesh.idealisation } = parameters;
  const { file } = mesh.source;
  const physics = physicsIn([...supports, ...loads]);
  const isGiven = supports.length + loads.length > 0;
  const example = (key: string) =>
    `"${key}": ${fieldsOf(parametersSchema).find((field) => field.key === key)?.example ?? ''}`;
  const missing = [
    mesh.dimension === 2 &&
      !idealisation && [
        'idealisation',
        '"idealisation": "plane-stress" (or plane-strain, or axisymmetric)',
      ],
    !materials && mesh.materials.length === 0 && ['material', example('materials')],
    !physics.heat &&
      !physics.elasticity &&
      (isGiven || mesh.steps.length === 0) && [
        'step to solve',
        `${example('supports')}, ${example('loads')}`,
      ],
  ].filter((each) => each !== false);
  if (missing.length > 0) {
    const [lacks, additions] = [0, 1].map((i) => missing.map((each) => each[i]));
    throw new InputError(
      `${file} has no ${lacks.join(' and no ')}. Add to the study's parameters, for example: ${additions.join(', ')}.`,
    );
  }
  if (idealisation && (idealisation === 'solid') !== (mesh.dimension === 3)) {
    const shape = mesh.dimension === 3 ? 'solid' : 'plane';
    throw new InputError(
      `Idealisation: ${file} is a ${shape} mesh, so it cannot be ${idealisation}.`,
    );
  }

  const names = new Map(mesh.sets.map(({ name }) => [name.toUpperCase(), name]));
  for (const [key, entries] of Object.entries({ materials: materials ?? [], supports, loads })) {
    entries.forEach((entry, index) => {
      const refuse = (field: string, complaint: string) => {
        throw new InputError(`${key}[${index}].${field}: ${complaint}.`);
      };
      for (const region of [entry.on].flat()) {
        if (typeof region !== 'string' || names.has(region.toUpperCase())) continue;
        const known = listed([...names.values()]);
        const advice = known
          ? `Defined sets: ${known}`
          : 'The mesh has no sets: give a place, such as {"x": 0}';
        refuse('on', `set ${region} is not defined. ${advice}`);
      }
      if ('thickness' in entry && !idealisation?.startsWith('plane'))
        refuse('thickness', 'only plane stress and plane strain have a thickness');
      if ('temperatureRise' in entry && physics.heat)
        refuse(
          'temperatureRise',
          'the temperatures come from the heat conditions. Give one or the other',
        );
      const outOfPlane = Object.entries(entry).find(([field, value]: [string, unknown]) =>
        field === 'uz' ? value : /force|traction|gravity/i.test(field) && (value as number[])[2],
      );
      if (outOfPlane && mesh.dimension === 2)
        refuse(outOfPlane[0], 'a plane mesh has only x and y');
    });
  }
}
