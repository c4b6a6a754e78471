import { InputError } from '../errors.ts';
import { anisotropy } from './anisotropy/study.ts';
import { diffusion } from './diffusion/study.ts';
import { finiteElements } from './fem/study.ts';
import { linearSystem } from './linear-system/study.ts';
import { meshfree } from './meshfree/study.ts';
import { migration } from './migration/study.ts';
import { interpolation } from './mls/study.ts';
import type { Study } from './study.ts';

export const studies: Study[] = [
  anisotropy,
  diffusion,
  linearSystem,
  finiteElements,
  meshfree,
  migration,
  interpolation,
];

export function studyNamed(id: string): Study {
  const study = studies.find((candidate) => candidate.id === id);
  if (study) return study;
  throw new InputError(
    `There is no study "${id}". Studies: ${studies.map(({ id }) => id).join(', ')}.`,
  );
}
