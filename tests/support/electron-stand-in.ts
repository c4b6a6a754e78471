import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';
import { vi } from 'vitest';

// What main/desktop uses of Electron. Its types come from Electron's own, so names cannot drift.

export const app = Object.assign(new EventEmitter(), {
  requestSingleInstanceLock: vi.fn<Electron.App['requestSingleInstanceLock']>(() => true),
  whenReady: vi.fn<Electron.App['whenReady']>(() => Promise.resolve()),
  quit: vi.fn<Electron.App['quit']>(),
  addRecentDocument: vi.fn<Electron.App['addRecentDocument']>(),
  commandLine: { appendSwitch: vi.fn<Electron.CommandLine['appendSwitch']>() },
});

export const protocol = {
  registerSchemesAsPrivileged: vi.fn<Electron.Protocol['registerSchemesAsPrivileged']>(),
  handle: vi.fn<Electron.Protocol['handle']>(),
};

export const ipcMain = Object.assign(new EventEmitter(), {
  handle: vi.fn<Electron.IpcMain['handle']>(),
});

export const dialog = {
  showOpenDialog: vi.fn<Electron.Dialog['showOpenDialog']>(),
  showSaveDialog: vi.fn<Electron.Dialog['showSaveDialog']>(),
  showMessageBox: vi.fn<Electron.Dialog['showMessageBox']>(),
  showMessageBoxSync: vi.fn<Electron.Dialog['showMessageBoxSync']>(),
};

export const Menu = {
  buildFromTemplate: vi.fn<typeof Electron.Menu.buildFromTemplate>(),
  setApplicationMenu: vi.fn<typeof Electron.Menu.setApplicationMenu>(),
};

export class BrowserWindow {
  static opened: BrowserWindow[] = [];
  options: Electron.BrowserWindowConstructorOptions;
  /** Whether the page objects to being unloaded. */
  busy = false;
  webContents = Object.assign(new EventEmitter(), {
    send: vi.fn<Electron.WebContents['send']>(),
    setWindowOpenHandler: vi.fn<Electron.WebContents['setWindowOpenHandler']>(),
    session: {
      setPermissionRequestHandler: vi.fn<Electron.Session['setPermissionRequestHandler']>(),
    },
  });
  isMinimized = vi.fn<Electron.BrowserWindow['isMinimized']>(() => true);
  restore = vi.fn<Electron.BrowserWindow['restore']>();
  focus = vi.fn<Electron.BrowserWindow['focus']>();
  loadURL = vi.fn<Electron.BrowserWindow['loadURL']>(async () => {
    let leaving = !this.busy;
    if (this.busy)
      this.webContents.emit('will-prevent-unload', { preventDefault: () => (leaving = true) });
    if (!leaving) throw new Error('ERR_ABORTED');
    this.webContents.emit('did-navigate');
  });

  constructor(options: Electron.BrowserWindowConstructorOptions) {
    this.options = options;
    BrowserWindow.opened.push(this);
  }
}
