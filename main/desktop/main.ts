import { resolve } from 'node:path';
import { app, ipcMain, protocol, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { builtPages, page } from '../api/pages.ts';
import { defaultProject } from '../store/locations.ts';
import { CHANNEL } from './channels.ts';
import { installMenu } from './menu.ts';
import { recentProjects } from './recent-projects.ts';
import { createWindow, HOME, SCHEME } from './window.ts';
import { Workspace } from './workspace.ts';

function projectIn(argv: string[], folder: string): string | undefined {
  const path = argv.find((word) => /\.fieldbench$/i.test(word));
  return path && resolve(folder, path);
}

function isOwnPage({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return senderFrame?.url === HOME;
}

async function start(): Promise<void> {
  let asked = projectIn(process.argv, process.cwd());
  let show = (path: string | undefined) => void (asked = path ?? asked);
  // macOS names a double-clicked file in an event, which may come before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path);
  });
  app.on('second-instance', (_event, argv, folder) => show(projectIn(argv, folder)));
  app.on('window-all-closed', () => app.quit());
  await app.whenReady();

  protocol.handle(SCHEME, (request) => page(builtPages, new URL(request.url).pathname.slice(1)));
  const window = createWindow();
  const workspace: Workspace = new Workspace(window, () => installMenu(workspace));
  show = (path) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    if (path) void workspace.attempt(() => workspace.open(path));
  };
  ipcMain.handle(CHANNEL.call, (event, method, request) =>
    isOwnPage(event)
      ? workspace.answer(method, request)
      : { error: 'Only the workbench may call.' },
  );
  ipcMain.on(CHANNEL.openProject, (event, path) => {
    if (isOwnPage(event) && typeof path === 'string') show(path);
  });
  installMenu(workspace);

  const example = process.argv.includes('--example');
  for (const path of new Set([asked ?? recentProjects().at(0) ?? defaultProject, defaultProject])) {
    if (await workspace.attempt(() => workspace.open(path, { create: true, example }))) return;
  }
}

if (app.requestSingleInstanceLock()) {
  // Vulkan on native Wayland can leave no window at all. There, studies run on the CPU.
  const onX11 = !process.env.WAYLAND_DISPLAY || process.argv.includes('--ozone-platform=x11');
  if (process.platform === 'linux' && onX11) {
    app.commandLine.appendSwitch('enable-unsafe-webgpu');
    app.commandLine.appendSwitch('enable-features', 'Vulkan');
  }
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
  void start();
} else {
  app.quit();
}
