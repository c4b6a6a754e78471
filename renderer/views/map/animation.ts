import { onScopeDispose } from 'vue';

/** After this long with no sign of the user, the animation rests, and costs nothing. */
const AWAKE_MS = 20_000;
const LONGEST_STEP_MS = 250;

/**
 * Calls `step` with the seconds gone by, at most `rate()` times a second, for a while after each
 * call of what it returns. A hidden page gets no frames, and nor does a user who wants less motion.
 */
export function useAnimation(rate: () => number, step: (seconds: number) => void): () => void {
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  let [woken, last, request] = [0, 0, 0];
  function frame(now: number): void {
    request = now - woken < AWAKE_MS ? requestAnimationFrame(frame) : 0;
    // Frames come a little early or late.
    if (now - last < 1000 / rate() - 4) return;
    step(Math.min(now - last, LONGEST_STEP_MS) / 1000);
    last = now;
  }
  onScopeDispose(() => cancelAnimationFrame(request));
  return () => {
    woken = performance.now();
    if (request === 0 && !stillness.matches) request = requestAnimationFrame(frame);
  };
}
