import { materialsOf } from '../../../mesh/analysis.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import type { Workspace } from '../../../workspace.ts';
import type { Domain } from './domain.ts';
import type { Layout } from './layout.ts';
import { sizesOf, type Solution } from '../solution.ts';

/** The unknowns at the mesh's nodes, and the stresses or fluxes, averaged there within each material. */
export async function recovered(
  space: Workspace,
  domain: Domain,
  { mesh, analysis }: MeshModel,
  layout: Layout,
  scale: number,
): Promise<Pick<Solution, 'unknowns' | 'fluxes' | 'interfaces'>> {
  const { width } = domain;
  const { nodes, places, connectivity } = layout;
  const isUniform = new Set(analysis.sections.map(({ material }) => material)).size === 1;
  const { sites, owners, further } = isUniform
    ? { sites: connectivity, owners: [], further: [] }
    : sitesOf(layout, materialsOf(analysis, mesh.elementIds.length));
  const sums = await domain.fluxSums(scale, sites);
  const x = await space.read(domain.unknowns);
  const counts = new Uint32Array(sites.columns);
  for (let k = connectivity.rows + 1; k < sites.indices.length; k++) counts[sites.indices[k]]++;
  const gathered = (list: Uint32Array) =>
    Array.from({ length: width === 1 ? 3 : 6 }, (_, component) => {
      const values = new Float64Array(list.length);
      for (let i = 0; i < list.length; i++)
        values[i] = sums[6 * list[i] + component] / (counts[list[i]] || 1);
      return values;
    });

  const firsts = [...new Set(further.map(({ place }) => place))].map((place) => ({
    place,
    site: place,
    material: owners[place],
  }));
  const shared = [...firsts, ...further].sort(
    (a, b) => nodes[a.place] - nodes[b.place] || a.material - b.material,
  );
  const interfaces = {
    nodes: Uint32Array.from(shared, ({ place }) => nodes[place]),
    materials: Uint32Array.from(shared, ({ material }) => material),
    fluxes: gathered(Uint32Array.from(shared, ({ site }) => site)),
  };
  const sizes = sizesOf(interfaces.fluxes);
  const governing = places.slice();
  for (const row of [...shared.keys()].sort((a, b) => sizes[a] - sizes[b]))
    governing[interfaces.nodes[row]] = shared[row].site;

  const unknowns = Array.from({ length: width === 1 ? 1 : 3 }, (_, axis) => {
    const values = new Float64Array(places.length);
    for (let node = 0; axis < width && node < places.length; node++)
      values[node] = scale * x[width * places[node] + axis];
    return values;
  });
  return { unknowns, fluxes: gathered(governing), interfaces };
}

/** A node is the site of its first material, and has a further site for each other one. */
export function sitesOf({ nodes, elements, connectivity }: Layout, materials: Uint32Array) {
  const owners = new Int32Array(nodes.length).fill(-1);
  const further = new Map<number, { place: number; site: number; material: number }>();
  const indices = connectivity.indices.slice();
  for (let element = 0; element < elements.length; element++) {
    const material = materials[elements[element]];
    for (let k = indices[element]; k < indices[element + 1]; k++) {
      const place = indices[k];
      if (owners[place] < 0) owners[place] = material;
      if (owners[place] === material) continue;
      const key = material * nodes.length + place;
      const known = further.get(key) ?? { place, site: nodes.length + further.size, material };
      further.set(key, known);
      indices[k] = known.site;
    }
  }
  return {
    sites: { indices, columns: nodes.length + further.size },
    owners,
    further: [...further.values()],
  };
}
