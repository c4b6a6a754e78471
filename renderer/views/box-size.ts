import { shallowRef, watch, type ShallowRef } from 'vue';

/** The size that an element last had while it was on show. */
export function useBoxSize(box: Readonly<ShallowRef<Element | null>>) {
  const size = shallowRef<[width: number, height: number]>();
  const resizes = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width > 0) size.value = [contentRect.width, contentRect.height];
  });
  watch(box, (element, _, onCleanup) => {
    if (element) resizes.observe(element);
    onCleanup(() => resizes.disconnect());
  });
  return size;
}
