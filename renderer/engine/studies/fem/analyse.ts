import type { Findings, RunContext } from '../study.ts';
import type { Parameters } from './parameters.ts';
import type { Inputs } from './study.ts';

export const analyse: (
  inputs: Inputs,
  parameters: Parameters,
  context: RunContext,
) => Promise<Findings & { preview: string }> = () =>
  Promise.reject(new Error('The finite element solver is not written yet.'));
