import { expect, test } from 'vitest';
import { includeFrom, includesAmong } from '../../renderer/app/jobs/dropped.ts';

const deck = (name, ...paths) => ({
  name,
  bytes: new TextEncoder().encode(paths.map((path) => `*INCLUDE, INPUT=${path}\n`).join('')),
});

test('includes are followed through others, whatever their folder and case', async () => {
  const files = [
    deck('sets.nam'),
    deck('a.inp', 'mesh\\ALL.txt'),
    deck('all.txt', 'sets.nam'),
    deck('loop.inp', 'loop.inp'),
  ].map(({ name, bytes }) => new File([bytes], name));
  expect(await includesAmong(files)).toEqual([[], [2, 0], [0], []]);
});

test('every missing include is named, and one file never stands for two', async () => {
  const include = includeFrom([
    deck('a.inp', 'x/m.inp', 'y/m.inp', 'b.nam', 'c.dlo'),
    deck('m.inp'),
  ]);
  await expect(include('b.nam')).rejects.toThrow('b.nam and c.dlo together with the deck');
  await include('x/m.inp');
  await expect(include('y/m.inp')).rejects.toThrow('several includes are called m.inp');
});
