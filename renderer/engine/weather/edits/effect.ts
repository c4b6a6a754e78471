import { eachRow, type Nodes, type Tile } from './nodes.ts';

/**
 * With the wind as a complex number w = u + iv, the layers of one time turn it into
 * (1 + `real` + i `imaginary`) w + `u` + i `v`. They add to the rain and the pressure.
 */
export type Part = 'u' | 'v' | 'u10' | 'v10' | 'rain' | 'pressure' | 'real' | 'imaginary';

interface Sheet {
  values: Float32Array;
  /** It is 0 elsewhere. */
  tiles: Set<Tile>;
}

/** What the layers do at one time, whatever the weather beneath. Its arrays serve again and again. */
export class Effect {
  readonly nodes: Nodes;
  private sheets = new Map<Part, Sheet>();

  constructor(nodes: Nodes) {
    this.nodes = nodes;
  }

  /** The values of a part, to be changed within these tiles alone. */
  open(part: Part, tiles: Tile[]): Float32Array {
    const sheet = this.sheets.get(part) ?? {
      values: new Float32Array(this.nodes.count),
      tiles: new Set(),
    };
    this.sheets.set(part, sheet);
    for (const tile of tiles) sheet.tiles.add(tile);
    return sheet.values;
  }

  /** Nothing, where no layer has touched it. */
  read(part: Part): Sheet | undefined {
    const sheet = this.sheets.get(part);
    return sheet?.tiles.size ? sheet : undefined;
  }

  clear(): void {
    for (const { values, tiles } of this.sheets.values()) {
      eachRow(tiles, (first, end) => {
        for (let node = first; node < end; node++) values[node] = 0;
      });
      tiles.clear();
    }
  }
}
