import { nearMeridian, type Place } from '#engine/geography/sphere.ts';
import type { Lens } from './lens.ts';

/** It draws in CSS pixels, on the screen or in an exported picture. */
export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export const FONT = '11px Inter, system-ui, sans-serif';
/** A point nearer than this to the last one is left out. */
const GRAIN = 0.8;

/** Lines whose longitudes are already the lens's. */
export function pathOf(lens: Lens, lines: Place[][], closed = false): Path2D {
  const path = new Path2D();
  for (const line of lines) {
    let [lastX, lastY] = [Infinity, Infinity];
    for (const [longitude, latitude] of line) {
      const [x, y] = [lens.x(longitude), lens.y(latitude)];
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < GRAIN) continue;
      if (lastX === Infinity) path.moveTo(x, y);
      else path.lineTo(x, y);
      [lastX, lastY] = [x, y];
    }
    if (closed) path.closePath();
  }
  return path;
}

/** The same line, running on across the date line without a jump. */
export function unbroken(line: Place[]): Place[] {
  let last = line.at(0)?.[0] ?? 0;
  return line.map(([longitude, latitude]) => [(last = nearMeridian(longitude, last)), latitude]);
}

export function stroke(pen: Pen, path: Path2D, colour: string, width: number, dash: number[] = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: 'round' });
  pen.setLineDash(dash);
  pen.stroke(path);
  pen.setLineDash([]);
}

export function fill(pen: Pen, path: Path2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(path, 'evenodd');
}

export function imageOf(pixels: Uint8ClampedArray<ArrayBuffer>, width: number): OffscreenCanvas {
  const image = new ImageData(pixels, width);
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas;
}
