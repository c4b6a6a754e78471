import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { fieldbench, temporaryFolder } from '../support/command.ts';
import { writeRidges } from '../support/dem-files.ts';
import {
  app,
  BrowserWindow,
  dialog,
  ipcMain,
  Menu,
  protocol,
} from '../support/electron-stand-in.ts';

vi.mock('electron', () => import('../support/electron-stand-in.ts'));

vi.mock('#main/api/pages.ts', async (original) => ({
  ...(await original()),
  builtPages: 'out/renderer',
}));

const folder = temporaryFolder();
const at = (name) => join(folder, name);
const dem = writeRidges(folder, 'ridges.tif');
await fieldbench([
  'anisotropy',
  dem,
  '--radii',
  '3',
  '--project',
  at('first.fieldbench'),
  '--out',
  at('out'),
]);

process.argv.push(at('first.fieldbench'));
await import('#main/desktop/main.ts');
await vi.waitFor(() => expect(app.addRecentDocument).toHaveBeenCalled(), { timeout: 60_000 });

const [window] = BrowserWindow.opened;
const own = { senderFrame: { url: 'fieldbench://app/' } };
const call = (method, request = {}, event = own) =>
  ipcMain.handle.mock.calls[0][1](event, method, request);
const openName = async () => (await call('session')).value.name;

function menuItem(label) {
  const within = (items) => items.flatMap((item) => [item, ...within(item.submenu ?? [])]);
  return within(Menu.buildFromTemplate.mock.lastCall[0]).find((item) => item.label === label);
}

test('the window is isolated and sandboxed, and goes nowhere else', () => {
  const { webContents, options } = window;
  expect(options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  });
  expect(webContents.setWindowOpenHandler.mock.lastCall[0]()).toEqual({ action: 'deny' });
  const [preventDefault, grant] = [vi.fn(), vi.fn()];
  webContents.emit('will-navigate', { preventDefault });
  webContents.session.setPermissionRequestHandler.mock.lastCall[0](null, 'media', grant);
  expect([preventDefault.mock.calls.length, grant.mock.lastCall]).toEqual([1, [false]]);
  // WebGPU needs a secure origin, and the scheme must be declared before the app is ready.
  const register = protocol.registerSchemesAsPrivileged.mock;
  expect(register.lastCall[0]).toMatchObject([
    { scheme: 'fieldbench', privileges: { standard: true, secure: true } },
  ]);
  expect(register.invocationCallOrder[0]).toBeLessThan(app.whenReady.mock.invocationCallOrder[0]);
});

test('the built preload script needs only what a sandbox offers', () => {
  const required = readFileSync('out/preload/preload.cjs', 'utf8').match(/require\([^)]*\)/g);
  expect(required).toEqual(['require("electron")']);
});

test('its scheme serves the built pages, and nothing beside them', async () => {
  const [scheme, handle] = protocol.handle.mock.lastCall;
  const page = await handle(new Request(`${scheme}://app/`));
  expect(await page.text()).toContain('<title>Fieldbench</title>');
  expect(page.headers.get('Content-Security-Policy')).toContain("default-src 'self'");
  expect((await handle(new Request(`${scheme}://app/assets/..%2f..%2fbuilt`))).status).toBe(404);
});

test('only its own page may call', async () => {
  expect(await openName()).toBe('first');
  expect(
    await call('contents', {}, { senderFrame: { url: 'https://elsewhere.test/' } }),
  ).toHaveProperty('error');
  expect(await call('contents', {}, { senderFrame: null })).toHaveProperty('error');
});

test('an export goes where the dialog says, and equals the file of the command line', async () => {
  dialog.showSaveDialog
    .mockResolvedValueOnce({ canceled: true })
    .mockResolvedValueOnce({ filePath: at('chosen.tif') });
  expect(await call('exportOutput', { run: 1, file: 'ratio.tif' })).toEqual({ value: null });
  expect(await call('exportOutput', { run: 1, file: 'ratio.tif' })).toEqual({
    value: { saved: at('chosen.tif') },
  });
  expect(readFileSync(at('chosen.tif')).equals(readFileSync(join(at('out'), 'ratio.tif')))).toBe(
    true,
  );
});

test('importing hands the page the file and its .prj', async () => {
  writeFileSync(at('ridges.prj'), 'PROJCS[]');
  dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: [dem] });
  menuItem('Import…').click();
  await expect
    .poll(() => window.webContents.send.mock.lastCall?.[1].files.map(({ name }) => name))
    .toEqual(['ridges.tif', 'ridges.prj']);
});

test('projects are copied, created and reopened from the menu, and none is replaced', async () => {
  dialog.showSaveDialog.mockResolvedValueOnce({ filePath: at('copy.fieldbench') });
  menuItem('Save a Copy…').click();
  await expect
    .poll(async () => (await fieldbench(['history', at('copy.fieldbench')])).stdout)
    .toMatch(/1 +done/);

  dialog.showSaveDialog.mockResolvedValueOnce({ filePath: at('copy.fieldbench') });
  menuItem('New Project…').click();
  await expect
    .poll(() => dialog.showMessageBox.mock.lastCall?.[1].message)
    .toMatch(/never replaces/);

  dialog.showSaveDialog.mockResolvedValueOnce({ filePath: at('second') });
  menuItem('New Project…').click();
  await expect.poll(openName).toBe('second');
  expect(existsSync(at('second.fieldbench'))).toBe(true);
  menuItem(at('first.fieldbench')).click();
  await expect.poll(openName).toBe('first');
});

test('a second launch brings its project to the one window, unless the user keeps a run going', async () => {
  window.busy = true;
  dialog.showMessageBoxSync.mockReturnValueOnce(1).mockReturnValueOnce(0);
  app.emit('second-instance', {}, ['fieldbench', 'copy.fieldbench'], folder);
  expect(await openName()).toBe('first');
  app.emit('second-instance', {}, ['fieldbench', 'copy.fieldbench'], folder);
  await expect.poll(openName).toBe('copy');
  expect([BrowserWindow.opened.length, window.restore.mock.calls.length]).toEqual([1, 2]);
});
