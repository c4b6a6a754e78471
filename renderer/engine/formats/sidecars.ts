import { stemOf } from './terrain-file.ts';

/** A .prj file gives a grid's coordinate system, and a world file its position. */
export function isSidecar(name: string): boolean {
  return /\.(prj|tfw|tifw|wld)$/i.test(name);
}

export function isSidecarOf(name: string, gridName: string): boolean {
  return isSidecar(name) && stemOf(name).toLowerCase() === stemOf(gridName).toLowerCase();
}
