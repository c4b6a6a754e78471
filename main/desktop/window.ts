import { join } from 'node:path';
import { BrowserWindow, dialog } from 'electron';

export const SCHEME = 'fieldbench';
export const HOME = `${SCHEME}://app/`;

/** A window that can show the workbench and nothing else. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // Its dictionaries would be downloaded.
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  // The page objects to unloading during a run. Electron then shows nothing unless asked to.
  webContents.on('will-prevent-unload', (event) => {
    const buttons = ['Stop the run', 'Keep running'];
    const message = 'A study is running. Leaving now stops it.';
    if (dialog.showMessageBoxSync(window, { message, buttons, defaultId: 1, cancelId: 1 }) === 0)
      event.preventDefault();
  });
  return window;
}
