import { expect, test } from 'vitest';
import { sectionsOf } from '#engine/studies/form.ts';
import { parametersSchema } from '#engine/studies/migration/parameters.ts';

const keysOf = (fields) => fields.map(({ key }) => key);

test('a form shows every field but the layers, with the ungrouped ones first', () => {
  const sections = sectionsOf(parametersSchema, {});
  expect(sections[0].group).toBeUndefined();
  expect(sections.flatMap(({ fields }) => keysOf(fields)).sort()).toEqual(
    Object.keys(parametersSchema.shape)
      .filter((key) => key !== 'edits')
      .sort(),
  );
});

test('a field is changed only where it holds something other than its default', () => {
  const texts = { airspeed: ' 10.5 ', endurance: '48', goal: '-90, 30', nightHours: '' };
  const changed = sectionsOf(parametersSchema, texts)
    .filter(({ changed }) => changed.length > 0)
    .map(({ group, changed }) => [group, keysOf(changed)]);
  expect(changed).toEqual([
    ['Goal', ['goal']],
    ['Flight', ['endurance']],
  ]);
});
