import type { ReadOptions } from '../../models/origin.ts';
import { recentlyMade } from '../../remembered.ts';
import { coneOf, convergence, placer, type Lambert, type WeatherGrid } from '../../weather/grid.ts';
import type { Source } from './choice.ts';
import { piecesByTime, readPieces, unitOf, type Piece, type Series } from './series.ts';
import type { SharedGrid } from './shared-grid.ts';
import { metresPerSecondIn } from './units.ts';
import type { FiledVariable } from './variable.ts';

/** The cosine and sine of the angle of a cone's y axis from north, at each node of a grid. */
type Turn = [Float32Array, Float32Array];

/** Gives a wind to true east and north, at the times that have both its components. */
export function windReader(
  shared: SharedGrid,
  { windUnits, windAxes }: ReadOptions,
): (us: Source[], vs: Source[]) => [Series, Series] {
  const turns = recentlyMade<string, Turn>(4);
  // Turning takes both components and gives both, which are then asked for one after the other.
  const pairs = recentlyMade<Piece[], Promise<Float32Array[]>>(4);
  const turned = async (components: Piece[][], lambert: Lambert) => {
    const [u, v] = await Promise.all(components.map((pieces) => readPieces(pieces, shared)));
    const [cosines, sines] = turns(JSON.stringify(lambert), () => turnOf(lambert, shared.grid));
    for (let node = 0; node < u.length; node++) {
      const along = u[node];
      u[node] = along * cosines[node] + v[node] * sines[node];
      v[node] = v[node] * cosines[node] - along * sines[node];
    }
    return [u, v];
  };
  const factorOf = (own: FiledVariable) => unitOf(own, 'windUnits', windUnits, metresPerSecondIn);
  return (us, vs) => {
    const [east, north] = [us, vs].map((sources) => new Map(piecesByTime(sources, factorOf)));
    const times = [...east.keys()].filter((time) => north.has(time));
    const component = (own: number): Series => ({
      times,
      async read(step) {
        const components = [east, north].map((pieces) => pieces.get(times[step]) ?? []);
        const {
          grid: { lambert },
          gridRelative,
        } = components[0][0].variable;
        return lambert && (windAxes ? windAxes === 'grid' : gridRelative)
          ? (await pairs(components[0], () => turned(components, lambert)))[own]
          : readPieces(components[own], shared);
      },
    });
    return [component(0), component(1)];
  };
}

function turnOf(lambert: Lambert, grid: WeatherGrid): Turn {
  const [cone, placeOf, { columns, rows }] = [coneOf(lambert), placer(grid), grid];
  const angles = Float32Array.from({ length: columns * rows }, (_, node) =>
    convergence(cone, placeOf(node % columns, Math.floor(node / columns))[0]),
  );
  return [angles.map(Math.cos), angles.map(Math.sin)];
}
