import { request } from 'node:http';
import { join } from 'node:path';
import { decode, encode } from '@msgpack/msgpack';
import { afterAll, expect, test } from 'vitest';
import { serve } from '#main/serve/server.ts';
import { openProject } from '#main/store/project.ts';
import { temporaryFolder } from '../support/command.ts';

const project = openProject(join(temporaryFolder(), 'served.fieldbench'), { create: true });
const serving = await serve(project, { port: 0, example: false, pages: 'out/renderer' });
const { hostname, port, pathname: home, origin } = new URL(serving.url);
afterAll(() => serving.close());

/** Unlike fetch, it sends the path and the headers just as they are given. */
function send(path, { headers = {}, body } = {}) {
  return new Promise((resolve, reject) =>
    request({ hostname, port, path, headers, method: body ? 'POST' : 'GET' }, async (response) =>
      resolve({
        status: response.statusCode,
        headers: response.headers,
        body: Buffer.concat(await response.toArray()),
      }),
    )
      .on('error', reject)
      .end(body),
  );
}
const call = async (method, input) =>
  decode((await send(`${home}api/${method}`, { body: encode(input) })).body);

test('the page and the API answer on loopback, under a long token', async () => {
  expect([hostname, home.length]).toEqual(['127.0.0.1', 34]);
  const page = await send(home);
  expect(page.body.toString()).toContain('<title>Fieldbench</title>');
  expect(page.headers['content-security-policy']).toMatch(
    /^default-src 'self'; script-src 'self' 'wasm-unsafe-eval';/,
  );
  expect(await call('session', {})).toMatchObject({ value: { name: 'served' } });
});

test('it answers through an SSH tunnel on another port', async () => {
  const headers = { Host: 'localhost:9000', Origin: 'http://localhost:9000' };
  expect((await send(`${home}api/contents`, { headers, body: encode({}) })).status).toBe(200);
});

test.each([
  ['no token', '/api/contents', {}],
  ['a wrong token', `/${'A'.repeat(32)}/api/contents`, {}],
  ['another host name', `${home}api/contents`, { Host: `elsewhere.test:${port}` }],
  ['another page', `${home}api/contents`, { Origin: 'http://elsewhere.test' }],
  ['a page on another local port', `${home}api/contents`, { Origin: 'http://127.0.0.1:1' }],
  ['a sandboxed page', `${home}api/contents`, { Origin: 'null' }],
])('a call with %s is refused', async (_, path, headers) => {
  expect((await send(path, { headers, body: encode({}) })).status).toBe(403);
});

test('the ticket works once, and nothing else reveals the token', async () => {
  const ticket = serving.ticketUrl.slice(origin.length);
  expect((await send(ticket)).headers.location).toBe(home);
  for (const path of [ticket, '/', '/index.html', '/x/'])
    expect((await send(path)).status).toBe(403);
});

test.each([
  'assets/../../main/cli.cjs',
  'assets/..%2f..%2fmain%2fcli.cjs',
  'assets/..\\..\\built',
  'downloads/..%2f..',
])('%s is not served', async (path) =>
  expect((await send(home + path)).status).toBeOneOf([400, 403, 404]),
);

test('requests are checked before they reach the store', async () => {
  expect(await call('constructor', {})).toEqual({ error: 'There is no such call.' });
  expect((await call('removeModel', { id: '1 OR 1' })).error).toMatch(/Bad request to removeModel/);
  expect(
    (await call('addOutput', { run: 1, output: { name: '../escape', format: 'csv' } })).error,
  ).toMatch(/output.name/);
  expect((await call('exportOutput', { run: 7, file: 'ratio.tif' })).error).toBe(
    'The project has no run 7.',
  );
});
