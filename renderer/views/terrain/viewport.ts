import type { Window } from '#engine/raster/patch.ts';

export interface Cell {
  row: number;
  column: number;
}

/** What the camera sees of the grid. */
export interface Viewport {
  /** It holds every cell in view, and some that are not. */
  window: Window;
  contains: (row: number, column: number) => boolean;
  /** The part of `window` that is near enough to deserve detail. */
  focus: Window;
  /** At the middle of the view. */
  metresPerPixel: number;
}
