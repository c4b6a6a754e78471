import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { sampledSize, type Patch, type Window } from '#engine/raster/patch.ts';
import type { Ground } from './ground.ts';

/** Vertices each way. The texture carries the finer relief, as hillshade. */
const MESH_SIDE = 400;

/** Triangles for a sheet of heights, but for those wholly inside `hole`, where a finer sheet lies. */
export function sheetGeometry(ground: Ground, heights: Patch, hole?: Window): VertexData {
  const { window, stride } = heights;
  const size = sampledSize(heights);
  const spacing = Math.ceil(Math.max(size.rows, size.columns) / MESH_SIDE);
  const [rows, columns] = [size.rows, size.columns].map((count) =>
    Array.from({ length: Math.ceil((count - 1) / spacing) + 1 }, (_, i) =>
      Math.min(i * spacing, count - 1),
    ),
  );
  const positions = new Float32Array(3 * rows.length * columns.length);
  const uvs = new Float32Array(2 * rows.length * columns.length);
  const present = new Uint8Array(rows.length * columns.length);
  const covered = new Uint8Array(present.length);

  let vertex = 0;
  for (const sampleRow of rows) {
    for (const sampleColumn of columns) {
      const cell = {
        row: window.row + sampleRow * stride,
        column: window.column + sampleColumn * stride,
      };
      const height = heightNear(heights, sampleRow, sampleColumn, spacing);
      present[vertex] = Number(!Number.isNaN(height));
      covered[vertex] = Number(hole !== undefined && within(hole, cell.row, cell.column));
      if (present[vertex]) ground.pointAt(cell, height).toArray(positions, 3 * vertex);
      uvs[2 * vertex] = (sampleColumn + 0.5) / size.columns;
      uvs[2 * vertex++ + 1] = (sampleRow + 0.5) / size.rows;
    }
  }

  const indices: number[] = [];
  for (let a = 0; a < present.length - columns.length; a++) {
    const [b, c, d] = [a + 1, a + columns.length, a + columns.length + 1];
    const whole = b % columns.length > 0 && present[a] & present[b] & present[c] & present[d];
    if (whole && !(covered[a] & covered[d])) indices.push(a, b, c, b, d, c);
  }
  return Object.assign(new VertexData(), { positions, uvs, indices: Uint32Array.from(indices) });
}

function within(window: Window, row: number, column: number): boolean {
  return (
    row >= window.row &&
    column >= window.column &&
    row < window.row + window.rows &&
    column < window.column + window.columns
  );
}

/** A vertex on nodata borrows a height from nearby, and the texture cuts the exact outline. */
function heightNear(heights: Patch, row: number, column: number, reach: number): number {
  const { rows, columns } = sampledSize(heights);
  const here = heights.values[row * columns + column];
  if (!Number.isNaN(here)) return here;
  for (let r = Math.max(0, row - reach); r <= Math.min(rows - 1, row + reach); r++) {
    for (let c = Math.max(0, column - reach); c <= Math.min(columns - 1, column + reach); c++) {
      if (!Number.isNaN(heights.values[r * columns + c])) return heights.values[r * columns + c];
    }
  }
  return NaN;
}
