import { watch, type WatchSource } from 'vue';

/**
 * Like `watch`, for slow work: one task runs at a time, and changes meanwhile lead to one more, on
 * the latest value. Dragging a slider thus shows results as fast as they come, and ends on the right one.
 */
export function watchLatest<T>(source: WatchSource<T>, task: (value: T) => Promise<void>): void {
  let waiting: { value: T } | null = null;
  let queue = Promise.resolve();
  const next = () => {
    const taken = waiting;
    waiting = null;
    return taken ? task(taken.value) : undefined;
  };
  watch(
    source,
    (value) => {
      waiting = { value };
      return (queue = queue.then(next, next));
    },
    { immediate: true },
  );
}
