import type { ReadOptions } from '../../models/origin.ts';
import { coneOf, convergence, placer, type Lambert, type WeatherGrid } from '../../weather/grid.ts';
import type { Source } from './choice.ts';
import { lastTwo, piecesByTime, readPieces, unitOf, type Series } from './series.ts';
import type { SharedGrid } from './shared-grid.ts';
import { metresPerSecondIn } from './units.ts';

/** The cosine and sine of the angle of a cone's y axis from north, at each node of a grid. */
type Turn = [Float32Array, Float32Array];

/** Gives a wind to true east and north, at the times that have both its components. */
export function windReader(
  shared: SharedGrid,
  { windUnits, windAxes }: ReadOptions,
): (us: Source[], vs: Source[]) => [Series, Series] {
  const turns = new Map<string, Turn>();
  return (us, vs) => {
    const [east, north] = [us, vs].map(
      (sources) =>
        new Map(
          piecesByTime(sources, (own) => unitOf(own, 'windUnits', windUnits, metresPerSecondIn)),
        ),
    );
    const times = [...east.keys()].filter((time) => north.has(time));
    const piecesAt = (step: number) => [east, north].map((own) => own.get(times[step]) ?? []);
    const coneAt = (step: number) => {
      const { grid, gridRelative } = piecesAt(step)[0][0].variable;
      return (windAxes ? windAxes === 'grid' : gridRelative) ? grid.lambert : null;
    };
    const turned = lastTwo(async (step) => {
      const [u, v] = await Promise.all(piecesAt(step).map((pieces) => readPieces(pieces, shared)));
      const lambert = coneAt(step) as Lambert;
      const key = JSON.stringify(lambert);
      const [cosines, sines] = turns.get(key) ?? turnOf(lambert, shared.grid);
      turns.set(key, [cosines, sines]);
      for (let node = 0; node < u.length; node++) {
        const along = u[node];
        u[node] = along * cosines[node] + v[node] * sines[node];
        v[node] = v[node] * cosines[node] - along * sines[node];
      }
      return [u, v];
    });
    const component = (own: number): Series => ({
      times,
      read: async (step) =>
        coneAt(step) ? (await turned(step))[own] : readPieces(piecesAt(step)[own], shared),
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
