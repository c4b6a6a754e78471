import { fileNameOf, stemOf, type NamedBytes } from './terrain-file.ts';

/** Files that lie beside a grid and say more about it. */
const ENDINGS = {
  prj: /\.prj$/i,
  world: /\.(tfw|tifw|wld)$/i,
  /** GDAL and ArcGIS may keep the nodata value here. */
  auxiliary: /\.aux\.xml$/i,
  mask: /\.msk$/i,
};

export function isSidecar(name: string): boolean {
  return Object.values(ENDINGS).some((ending) => ending.test(name));
}

export function isSidecarOf(name: string, gridName: string): boolean {
  const [own, grid] = [name, gridName].map((path) => fileNameOf(path).toLowerCase());
  // These two add to the grid's whole name. The others replace its ending.
  const added = [ENDINGS.auxiliary, ENDINGS.mask].find((ending) => ending.test(own));
  return added ? own.replace(added, '') === grid : isSidecar(own) && stemOf(own) === stemOf(grid);
}

export function sidecarBytes(
  sidecars: NamedBytes[],
  kind: keyof typeof ENDINGS,
): Uint8Array | undefined {
  return sidecars.find(({ name }) => ENDINGS[kind].test(name))?.bytes;
}

/** Empty where there is none. */
export function sidecarText(sidecars: NamedBytes[], kind: keyof typeof ENDINGS): string {
  return new TextDecoder().decode(sidecarBytes(sidecars, kind));
}
