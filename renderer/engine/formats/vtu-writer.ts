import { bytesOf } from '../bytes.ts';
import { ELEMENT_TYPES, SHAPES, type ElementType, type Mesh } from '../mesh/mesh.ts';
import { MIRRORED_WEDGE, VTK_CELLS } from './vtk-cells.ts';

type Values = Float64Array | Uint32Array | Int32Array | Uint8Array;

/**
 * A VTU file with raw appended data. Each entry of `pointData` lists its components. VTK takes six as
 * a symmetric tensor: xx, yy, zz, xy, yz and zx. The ids are added as `node` and `element`.
 */
export function vtuPieces(
  mesh: Mesh,
  pointData: Record<string, Float64Array[]>,
  cellData: Record<string, Uint32Array>,
): Uint8Array[] {
  const { nodeIds, elementIds, elementTypes, elementStarts } = mesh;
  const appended: Uint8Array[] = [];
  let offset = 0;
  const array = (name: string, values: Values, components = 1) => {
    const type = values.constructor.name.replace('Array', '').replace('Uint', 'UInt');
    const width = components > 1 ? ` NumberOfComponents="${components}"` : '';
    const tag = `<DataArray type="${type}" Name="${escaped(name)}"${width} format="appended" offset="${offset}"/>`;
    appended.push(bytesOf(BigUint64Array.of(BigInt(values.byteLength))), bytesOf(values));
    offset += 8 + values.byteLength;
    return tag;
  };
  const codes = ELEMENT_TYPES.map((type) => VTK_CELLS[type.replace(/r$/, '') as ElementType] ?? 0);
  const head = [
    '<?xml version="1.0"?>',
    '<VTKFile type="UnstructuredGrid" version="1.0" byte_order="LittleEndian" header_type="UInt64">',
    '<UnstructuredGrid>',
    `<Piece NumberOfPoints="${nodeIds.length}" NumberOfCells="${elementIds.length}">`,
    '<PointData>',
    ...Object.entries(pointData).map(([name, all]) => array(name, interleaved(all), all.length)),
    array('node', nodeIds),
    '</PointData>',
    '<CellData>',
    ...Object.entries({ ...cellData, element: elementIds }).map((entry) => array(...entry)),
    '</CellData>',
    '<Points>',
    array('Points', mesh.coordinates, 3),
    '</Points>',
    '<Cells>',
    array('connectivity', signed(connectivityOf(mesh))),
    array('offsets', signed(elementStarts.subarray(1))),
    array(
      'types',
      new Uint8Array(elementTypes).map((type) => codes[type]),
    ),
    '</Cells>',
    '</Piece>',
    '</UnstructuredGrid>',
    '<AppendedData encoding="raw">',
    '_',
  ];
  const encoder = new TextEncoder();
  return [
    encoder.encode(head.join('\n')),
    ...appended,
    encoder.encode('\n</AppendedData>\n</VTKFile>\n'),
  ];
}

function connectivityOf({ elementTypes, elementStarts, elementNodes }: Mesh): Uint32Array {
  const isWedge = SHAPES.map(({ cell }) => cell === 'wedge');
  let nodes = elementNodes;
  for (let element = 0; element < elementTypes.length; element++) {
    if (!isWedge[elementTypes[element]]) continue;
    if (nodes === elementNodes) nodes = elementNodes.slice();
    const start = elementStarts[element];
    for (let k = 0; k < elementStarts[element + 1] - start; k++)
      nodes[start + k] = elementNodes[start + MIRRORED_WEDGE[k]];
  }
  return nodes;
}

function interleaved(components: Float64Array[]): Float64Array {
  const width = components.length;
  if (width === 1) return components[0];
  const values = new Float64Array(width * components[0].length);
  for (let i = 0, at = 0; at < values.length; i++)
    for (let k = 0; k < width; k++) values[at++] = components[k][i];
  return values;
}

/** VTK keeps cells as signed integers. */
function signed({ buffer, byteOffset, length }: Uint32Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length);
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
