import { range } from 'd3-array';
import type { ColourScale } from '../../../figures/colour-scales.ts';
import { hillshade, paint, paintFlat } from '../../../figures/relief.ts';
import { wholeOf } from '../../../raster/patch.ts';
import { boundsOfLattice, gridOf } from '../lattice.ts';
import { axesIn, centreOf, valuesIn, type Block, type Cut } from './block.ts';
import { toScene, type Stage } from './stage.ts';

/** A picture of a surface or a slice, on triangles. */
export interface Sheet {
  block: Block;
  /** A relief has none. */
  cut?: Cut;
  positions: Float32Array;
  uvs: Float32Array;
  triangles: Uint32Array;
  /** RGBA, with nodata clear. */
  pixels: Uint8ClampedArray;
  columns: number;
  rows: number;
}

/** The most vertices of a relief each way. */
const SIDE = 400;

/** It has no shading, so a point's colour can be compared with the cell's under it. */
export function sliceOf(block: Block, cut: Cut, stage: Stage, scale: ColourScale): Sheet {
  const values = valuesIn(block, cut);
  const [across, up] = axesIn(cut);
  const bounds = boundsOfLattice(block);
  const uvs = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ];
  const corners = uvs.map(([u, v]) =>
    bounds.map((ends, axis) =>
      axis === cut.axis ? centreOf(block, cut) : ends[axis === across ? u : v],
    ),
  );
  return {
    block,
    cut,
    positions: Float32Array.from(corners.flatMap((corner) => toScene(stage, corner))),
    uvs: Float32Array.from(uvs.flat()),
    triangles: Uint32Array.of(0, 1, 2, 2, 1, 3),
    pixels: paintFlat({ values, scale }),
    columns: block.counts[across],
    rows: block.counts[up],
  };
}

/** A surface whose heights are its values. */
export function reliefOf(block: Block, stage: Stage, scale: ColourScale): Sheet {
  const { counts, sides, values } = block;
  const [columns, rows] = counts;
  const step = Math.ceil(Math.max(columns, rows) / SIDE);
  const [across, up] = [columns, rows].map((count) => [...range(0, count - 1, step), count - 1]);
  const positions = new Float32Array(3 * across.length * up.length);
  const uvs = new Float32Array(2 * across.length * up.length);
  const known: boolean[] = [];
  for (const row of up) {
    for (const column of across) {
      const height = values[row * columns + column];
      const plan = [column, row].map((index, axis) => centreOf(block, { axis, index }));
      positions.set(
        toScene(stage, [...plan, height]).map((own) => own || 0),
        3 * known.length,
      );
      uvs.set([(column + 0.5) / columns, (row + 0.5) / rows], 2 * known.length);
      known.push(!Number.isNaN(height));
    }
  }
  const triangles: number[] = [];
  for (let a = 0; a < known.length - across.length; a++) {
    const [b, c, d] = [a + 1, a + across.length, a + across.length + 1];
    if (b % across.length === 0 || !known[b] || !known[c]) continue;
    if (known[a]) triangles.push(a, b, c);
    if (known[d]) triangles.push(c, b, d);
  }

  const [perX, perY, perHeight] = stage.factors;
  const grid = gridOf(block, { crs: null, unit: 'metres', metresPerUnit: [perX, perY] });
  const heights = { window: wholeOf(grid), stride: 1, values };
  const light = hillshade({ ...grid, step: [sides[0], sides[1]] }, heights, perHeight);
  // Half the usual contrast leaves the colours to be read.
  const pixels = paint(
    light.map((own) => (1 + own) / 2),
    { values, scale },
  );
  return { block, positions, uvs, triangles: Uint32Array.from(triangles), pixels, columns, rows };
}
