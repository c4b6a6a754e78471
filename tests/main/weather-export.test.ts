import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from '@msgpack/msgpack';
import { expect, onTestFinished, test } from 'vitest';
import { addModel } from '#engine/project/models.ts';
import { serve } from '#main/serve/server.ts';
import { readModel } from '#main/store/input-files.ts';
import { openProject } from '#main/store/project.ts';
import { fieldbench, temporaryFolder } from '../support/command.ts';

const folder = temporaryFolder();
const at = (name) => join(folder, name);
const convert = (...words) => fieldbench(['convert', ...words], { cwd: folder });

const CALM = 'generated:calm:-100,30:-90,40:2025-09-01:2:1';
const edits = [{ kind: 'flow', speed: 7, towards: 90 }];
const study = { study: 'migrate', inputs: { weather: { path: 'calm.nc' } }, parameters: { edits } };
writeFileSync(at('west.study.json'), JSON.stringify(study));
const calm = await convert(CALM, 'calm.nc');

async function windsIn(name) {
  return [...new Set(await (await readModel(at(name), {})).frame('u', 1))];
}

test('convert writes weather, with the edits of a study file or of the flag', async () => {
  expect(calm).toMatchObject({ status: 0, stdout: `${at('calm.nc')}\n` });
  expect(await windsIn('calm.nc')).toEqual([0]);
  await convert('west.study.json', 'study.nc');
  await convert('calm.nc', 'flag.nc', '--edits', JSON.stringify(edits));
  expect([await windsIn('study.nc'), await windsIn('flag.nc')]).toEqual([[7], [7]]);
});

test('convert never replaces weather that may be an input', async () => {
  const before = readFileSync(at('calm.nc'));
  for (const [input, words] of [
    ['west.study.json', 'this is an input'],
    ['./calm.nc', 'this is an input'],
    [CALM, 'may be meant as an input'],
  ]) {
    expect(await convert(input, 'calm.nc')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  }
  expect(readFileSync(at('calm.nc')).equals(before)).toBe(true);
  expect((await convert('absent.grib', 'new/absent.nc')).status).toBe(2);
  expect(existsSync(at('new'))).toBe(false);
});

test('the window gets the edited weather under a harmless name', async () => {
  const project = openProject(at('weather.fieldbench'), { create: true });
  const model = await addModel(project.store, {
    ...(await readModel(CALM, {})),
    name: '../"秋" 1980',
  });
  const serving = await serve(project, { port: 0, example: false, pages: 'out/renderer' });
  onTestFinished(() => serving.close());
  const call = async (request) => {
    const response = await fetch(`${serving.url}api/exportWeather`, {
      method: 'POST',
      body: encode(request),
    });
    return decode(await response.arrayBuffer());
  };
  const response = await fetch(serving.url + (await call({ model, edits })).value.download);
  expect(response.headers.get('content-disposition')).toBe(
    'attachment; filename="_1980-edited.nc"',
  );
  writeFileSync(at('fetched.nc'), await response.bytes());
  expect(await windsIn('fetched.nc')).toEqual([7]);
  expect((await call({ model: 9, edits })).error).toBe('The project has no weather 9.');
});
