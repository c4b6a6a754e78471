import { graphOfChoices, type Graph } from '../graph.ts';

export const TUNE = { reach: 4, contrast: 30 };
const UNSET = 0xffffffff;

/**
 * Greedy aggregation (Vaněk, Mandel and Brezina, 1996). A node whose near neighbours are all unclaimed
 * takes them, and the nodes left over join the nearest. `nodes` has four values each, the first its position.
 */
export function aggregatesOf({ rows, indices }: Graph, nodes: Float64Array): Graph {
  const owners = new Uint32Array(rows).fill(UNSET);
  const apart = (a: number, b: number) =>
    (nodes[4 * a] - nodes[4 * b]) ** 2 +
    (nodes[4 * a + 1] - nodes[4 * b + 1]) ** 2 +
    (nodes[4 * a + 2] - nodes[4 * b + 2]) ** 2;
  let count = 0;
  const left: number[] = [];
  for (let node = 0; node < rows; node++) {
    if (owners[node] !== UNSET) continue;
    const [start, end] = [indices[node], indices[node + 1]];
    let [nearest, claimed] = [Infinity, Infinity];
    for (let k = start; k < end; k++) {
      const distance = apart(node, indices[k]);
      if (distance > 0 && distance < nearest) nearest = distance;
      if (owners[indices[k]] !== UNSET && distance < claimed) claimed = distance;
    }
    const reach = TUNE.reach ** 2 * nearest;
    if (claimed < reach) {
      left.push(node);
      continue;
    }
    owners[node] = count;
    for (let k = start; k < end; k++)
      if (apart(node, indices[k]) < reach) owners[indices[k]] = count;
    count++;
  }
  const joining = left.filter((node) => owners[node] === UNSET);
  const choices = joining.map((node) => {
    let [nearest, choice] = [Infinity, 0];
    for (let k = indices[node]; k < indices[node + 1]; k++) {
      const distance = owners[indices[k]] === UNSET ? Infinity : apart(node, indices[k]);
      if (distance < nearest) [nearest, choice] = [distance, owners[indices[k]]];
    }
    return choice;
  });
  joining.forEach((node, i) => (owners[node] = choices[i]));
  return graphOfChoices(owners, count);
}
