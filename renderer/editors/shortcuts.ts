import { onBeforeUnmount, onMounted } from 'vue';

/** By keys written like "L", "Delete" or "Ctrl+Shift+Z". On a Mac, Cmd is Ctrl. */
export type Shortcuts = Partial<Record<string, () => void>>;

const TYPED_IN = 'textarea, input:not([type=range], [type=checkbox])';
const TAKES_LETTERS = 'select, [role=menu], [role=tree]';

/** They work anywhere in the window while the component is shown, but not in a dialog or in text. */
export function useShortcuts(shortcuts: Shortcuts): void {
  function press(event: KeyboardEvent): void {
    const { key, shiftKey, altKey, target } = event;
    const ctrl = event.ctrlKey || event.metaKey;
    const isIn = (selector: string) => target instanceof Element && target.closest(selector);
    if (
      event.defaultPrevented ||
      isIn(`dialog, [role=dialog], ${TYPED_IN}`) ||
      (!ctrl && isIn(TAKES_LETTERS))
    )
      return;
    const name = key.length === 1 ? key.toUpperCase() : key;
    const action =
      shortcuts[
        [ctrl && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+')
      ];
    if (!action) return;
    event.preventDefault();
    action();
  }
  onMounted(() => addEventListener('keydown', press));
  onBeforeUnmount(() => removeEventListener('keydown', press));
}
