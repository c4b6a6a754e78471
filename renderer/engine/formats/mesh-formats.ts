const MESH_IT = 'Mesh it with Gmsh, FreeCAD or PrePoMax, and open the .msh or .inp file';

/** Formats that are known, and not read. */
export const REFUSED_FORMATS = {
  nastran: 'Nastran files are not read. Export the model as an Abaqus deck (.inp)',
  step: `a STEP file holds a shape, and no elements. ${MESH_IT}`,
  stl: `an STL file holds a surface, and no solid elements. ${MESH_IT}`,
  vtk: 'only VTU is read of the VTK formats. Save it as an unstructured grid (.vtu)',
  fluent: 'Fluent meshes are not read. Export it as an Abaqus deck (.inp)',
};
export type MeshFormat = 'deck' | 'gmsh' | 'vtu' | keyof typeof REFUSED_FORMATS;

const BY_CONTENT: [MeshFormat, RegExp][] = [
  ['gmsh', /^\s*\$(MeshFormat|Comments|NOD)\b/],
  ['vtu', /<VTKFile\s[^>]*type\s*=\s*["']UnstructuredGrid/],
  ['vtk', /^# vtk DataFile|<VTKFile\s/],
  ['step', /^\s*ISO-10303-21/],
  ['stl', /^\s*solid\b.*\s+facet\s/],
  ['deck', /^[ \t]*\*(node|element|heading|include|part|material)[ \t]*(,|$)/im],
  ['nastran', /^(BEGIN BULK|CEND[ \t]*$|GRID\*?[ ,]+\d)/m],
  ['fluent', /^\(\d+ ["(]/],
];
const BY_NAME: [MeshFormat, RegExp][] = [
  ['deck', /\.inp(\.gz|\.zip)?$/i],
  ['gmsh', /\.msh$/i],
  ['vtu', /\.vtu$/i],
  ['nastran', /\.(bdf|nas|op2)$/i],
  ['step', /\.(step|stp)$/i],
  ['stl', /\.stl$/i],
];

/** The content comes first: cgx writes decks as .msh. */
export function meshFormatOf(name: string, start: Uint8Array): MeshFormat | undefined {
  const text = new TextDecoder().decode(start.subarray(0, 2 ** 16));
  const found =
    BY_CONTENT.find(([, mark]) => mark.test(text)) ?? BY_NAME.find(([, end]) => end.test(name));
  return found?.[0];
}

/** Whether a file that could be anything is for the mesh reader, by its name and its first bytes. */
export function looksLikeMesh(name: string, start: Uint8Array): boolean {
  return meshFormatOf(name, start) !== undefined;
}
