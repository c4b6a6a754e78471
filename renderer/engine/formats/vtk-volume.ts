/** Along x, y and z: how many points there are, where the first is, and how far apart they are. */
export interface Volume {
  counts: number[];
  first: number[];
  sides: number[];
}

/** A legacy VTK file of structured points. Names have no spaces, and values go x fastest. */
export function volumePieces(
  { counts, first, sides }: Volume,
  fields: (readonly [name: string, values: Float32Array])[],
): Uint8Array[] {
  const lines = (...all: string[]) => new TextEncoder().encode(`${all.join('\n')}\n`);
  return [
    lines(
      '# vtk DataFile Version 3.0',
      'Fieldbench',
      'BINARY',
      'DATASET STRUCTURED_POINTS',
      `DIMENSIONS ${counts.join(' ')}`,
      `ORIGIN ${first.join(' ')}`,
      `SPACING ${sides.join(' ')}`,
      `POINT_DATA ${fields[0][1].length}`,
    ),
    ...fields.flatMap(([name, values]) => [
      lines(`SCALARS ${name} float 1`, 'LOOKUP_TABLE default'),
      bigEndian(values),
      lines(''),
    ]),
  ];
}

function bigEndian(values: Float32Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(values.byteLength));
  for (let i = 0; i < values.length; i++) view.setFloat32(4 * i, values[i]);
  return new Uint8Array(view.buffer);
}
