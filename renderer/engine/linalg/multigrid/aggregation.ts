import { call, type DeviceArray, type Step, type Workspace } from '../../workspace.ts';
import { patternOf, type Pattern } from '../blocks/pattern.ts';
import { graphOfChoices, type Graph } from '../graph.ts';
import { distanceOf, type Nodes } from './nodes.ts';
import type { Smoother } from './smoother.ts';

export interface Filtering {
  rows: number;
  pattern: DeviceArray;
  nodes: DeviceArray;
  traits: DeviceArray;
  links: DeviceArray;
  reach: number;
  contrast: number;
}

export const TUNE = { reach: 1.8, contrast: 100, own: 100 };
const UNSET = 0xffffffff;
export const FILTER_SHADER = { file: 'linalg/multigrid/filter.wgsl' };

const filter: Step<Filtering> = {
  twin: ['linalg/multigrid/aggregation', 'filter'],
  reads: ({ links }) => 8 * links.length,
  dispatches: (bound) => [{ shader: FILTER_SHADER, groups: Math.ceil(bound.rows / 16), bound }],
};

/** The strong links of a matrix. They are symmetric, and may repeat the diagonal. */
export async function linksOf(
  space: Workspace,
  { matrix, traits }: Smoother,
  nodes: Nodes,
): Promise<Pattern> {
  const { rows, indices: pattern } = matrix;
  const links = space.array('strong links', 'index', pattern.length);
  await space.run(
    call(filter, {
      rows,
      pattern,
      nodes: nodes.onDevice,
      traits,
      links,
      reach: TUNE.reach,
      contrast: TUNE.contrast,
    }),
  );
  return { ...patternOf(matrix), indices: links };
}

/**
 * Greedy aggregation (Vaněk, Mandel and Brezina, 1996). A node whose neighbours are all unclaimed takes
 * them, and the nodes left over join the nearest. Most rows need hardly be looked at.
 */
export function aggregatesOf({ rows, indices }: Graph, { values }: Nodes): Graph {
  const claims = new Uint32Array(rows).fill(UNSET);
  let count = 0;
  for (let node = 0; node < rows; node++) {
    if (claims[node] !== UNSET) continue;
    const end = indices[node + 1];
    let k = indices[node];
    while (k < end && claims[indices[k]] === UNSET) k++;
    if (k < end) continue;
    for (k = indices[node]; k < end; k++) claims[indices[k]] = count;
    claims[node] = count++;
  }
  const owners = claims.slice();
  for (let node = 0; node < rows; node++) {
    let nearest = Infinity;
    for (let k = indices[node]; claims[node] === UNSET && k < indices[node + 1]; k++) {
      const distance =
        claims[indices[k]] === UNSET ? Infinity : distanceOf(values, node, indices[k]);
      if (distance >= nearest) continue;
      nearest = distance;
      owners[node] = claims[indices[k]];
    }
  }
  return graphOfChoices(owners, count);
}
