import type { Shader } from '../../../gpu/pipelines.ts';
import type { LoadStep } from '../../../mesh/analysis.ts';
import { elementOf, type Elements } from '../../../mesh/elements.ts';
import type { Mesh } from '../../../mesh/mesh.ts';
import type { Workspace } from '../../../workspace.ts';
import type { Findings } from '../../study.ts';
import { inSingleRows } from '../hourglass.ts';
import { Domain, type Setting } from './domain.ts';
import { ELEMENT_SHADERS } from './kernels.ts';
import { layoutOf, type Layout } from './layout.ts';
import type { Properties } from './properties.ts';

/** What one Galerkin method on a mesh does differently from another. */
export interface Method {
  elementOf: Elements;
  shaders: Shader[];
  layoutOf(mesh: Mesh, space: Workspace): Layout;
  /** The elements that may be free to deform. */
  doubtful(mesh: Mesh, across: Uint32Array): number[];
  /** For this step, and those that share its matrix. */
  domainOf(setting: Setting, properties: Properties, step: LoadStep): Promise<Domain>;
  /** Follows a step that the latest domain has solved. It may write outputs of its own. */
  report?(step: LoadStep): Promise<Findings>;
}

export const FINITE_ELEMENTS: Method = {
  elementOf,
  shaders: ELEMENT_SHADERS,
  layoutOf: (mesh) => layoutOf(mesh),
  doubtful: inSingleRows,
  domainOf: (setting, properties) => new Domain(setting, properties).open(properties),
};
