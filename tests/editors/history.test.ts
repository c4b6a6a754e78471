import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { historyOf } from '../../renderer/editors/history.ts';

function counter() {
  const document = { value: 0, saved: 0 };
  const history = historyOf({
    read: () => document.value,
    restore: (value) => (document.value = value),
    same: (a, b) => a === b,
    settled: () => (document.saved = document.value),
  });
  const drag = (values, series) => {
    history.begin(`to ${values.at(-1)}`);
    for (const value of values) document.value = value;
    history.end(series);
  };
  return { document, history, drag };
}

test('any mixture of drags, undo and redo walks along one list of states', async () => {
  const action = fc.oneof(fc.constantFrom('undo', 'redo'), fc.array(fc.nat(3), { minLength: 1 }));
  await fc.assert(
    fc.property(fc.array(action, { maxLength: 30 }), (actions) => {
      const { document, history, drag } = counter();
      let [states, place] = [[0], 0];
      for (const action of actions) {
        if (typeof action === 'string') {
          history[action]();
          place = Math.max(0, Math.min(place + (action === 'undo' ? -1 : 1), states.length - 1));
        } else {
          drag(action);
          if (action.at(-1) !== states[place])
            states = [...states.slice(0, ++place), action.at(-1)];
        }
        expect(document).toEqual({ value: states[place], saved: states[place] });
        expect(history.undoLabel.value).toBe(place > 0 ? `to ${states[place]}` : undefined);
      }
    }),
  );
});

test('keystrokes in one field are one step, and a cancelled drag is none', () => {
  const { document, history, drag } = counter();
  drag([7], 'radius');
  for (const typed of [1, 12, 125]) drag([typed], 'depth');
  history.begin('drag');
  document.value = 9;
  history.cancel();
  expect(document.value).toBe(125);
  history.undo();
  expect(document.value).toBe(7);
});
