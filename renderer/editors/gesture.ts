/** In pixels. A pointer that strays no further has clicked. */
const SLOP = 4;

export interface Gesture {
  drag?(event: PointerEvent): void;
  /** The button was let go after a drag. */
  drop?(): void;
  click?(): void;
  /** By Escape, or by the system. */
  cancel?(): void;
}

/** Follows a pointer from its press to its release, wherever it goes. */
export function follow(press: PointerEvent, gesture: Gesture): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;
  const finish = (how: 'drop' | 'click' | 'cancel') => {
    listening.abort();
    gesture[how]?.();
  };
  const on = (type: `pointer${'move' | 'up' | 'cancel'}`, act: (event: PointerEvent) => void) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), options);
  on('pointermove', (event) => {
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP;
    if (hasMoved) gesture.drag?.(event);
  });
  on('pointerup', () => finish(hasMoved ? 'drop' : 'click'));
  on('pointercancel', () => finish('cancel'));
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      finish('cancel');
    },
    options,
  );
}
