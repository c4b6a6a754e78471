import type { Place } from '#engine/geography/sphere.ts';
import type { Camera, Lens, Pixel } from './lens.ts';

const CLICK_SLOP = 4;
const KEY_PIXELS = 60;
const KEY_MOVES: Partial<Record<string, [right: number, down: number, zoom: number]>> = {
  ArrowLeft: [1, 0, 1],
  ArrowRight: [-1, 0, 1],
  ArrowUp: [0, 1, 1],
  ArrowDown: [0, -1, 1],
  '+': [0, 0, 1.5],
  '=': [0, 0, 1.5],
  '-': [0, 0, 1 / 1.5],
};

export interface Navigator {
  lens(): Lens | undefined;
  move(camera: Camera): void;
  hover(pixel: Pixel | null): void;
  pick(pixel: Pixel): void;
}

/** Listeners for a map's box. An event that is stopped on its way up to the box does nothing. */
export function navigation(map: Navigator) {
  let grip: { place: Place; pixel: Pixel; hasMoved: boolean } | undefined;
  const pixelOf = ({ currentTarget, clientX, clientY }: MouseEvent): Pixel => {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  return {
    pointerdown(event: PointerEvent): void {
      const [lens, pixel] = [map.lens(), pixelOf(event)];
      grip = lens && { place: lens.toPlace(...pixel), pixel, hasMoved: false };
    },
    pointermove(event: PointerEvent): void {
      const [lens, pixel] = [map.lens(), pixelOf(event)];
      if (event.buttons === 0) grip = undefined;
      if (!grip || !lens) return map.hover(pixel);
      grip.hasMoved ||= Math.hypot(pixel[0] - grip.pixel[0], pixel[1] - grip.pixel[1]) > CLICK_SLOP;
      if (!grip.hasMoved) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      map.move(lens.holding(grip.place, pixel));
    },
    pointerup(event: PointerEvent): void {
      if (grip?.hasMoved === false && event.button === 0) map.pick(pixelOf(event));
      grip = undefined;
    },
    pointerleave: () => map.hover(null),
    wheel(event: WheelEvent): void {
      event.preventDefault();
      const [lens, pixel] = [map.lens(), pixelOf(event)];
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as small turns with Ctrl held.
      const zoom = Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.002));
      if (lens) map.move(lens.holding(lens.toPlace(...pixel), pixel, zoom));
    },
    /** The plain arrows are the timeline's. */
    keydown(event: KeyboardEvent): void {
      const [lens, move] = [map.lens(), KEY_MOVES[event.key]];
      if (!lens || !move || event.metaKey || event.ctrlKey) return;
      const [right, down, zoom] = move;
      if (zoom === 1 && !event.altKey) return;
      event.preventDefault();
      const pixel: Pixel = [
        lens.width / 2 + KEY_PIXELS * right,
        lens.height / 2 + KEY_PIXELS * down,
      ];
      map.move(lens.holding(lens.centre, pixel, zoom));
    },
  };
}
