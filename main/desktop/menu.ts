import { Menu, type MenuItemConstructorOptions } from 'electron';
import { recentProjects } from './recent-projects.ts';
import type { Workspace } from './workspace.ts';

export function installMenu(workspace: Workspace): void {
  const item = (
    label: string,
    accelerator: string | undefined,
    action: () => unknown,
  ): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => void workspace.attempt(action),
  });
  // A lone & in a label would mark a shortcut letter.
  const recent = recentProjects().map((path) =>
    item(path.replaceAll('&', '&&'), undefined, () => workspace.open(path)),
  );
  const isMac = process.platform === 'darwin';
  const template: MenuItemConstructorOptions[] = [
    ...(isMac ? [{ role: 'appMenu' as const }] : []),
    {
      label: '&File',
      submenu: [
        item('New Project…', 'CmdOrCtrl+N', () => workspace.askForNewProject()),
        item('Open Project…', 'CmdOrCtrl+O', () => workspace.askForProject()),
        { label: 'Open Recent', submenu: recent },
        item('Save a Copy…', 'CmdOrCtrl+Shift+S', () => workspace.askForCopy()),
        { type: 'separator' },
        item('Import…', 'CmdOrCtrl+I', () => workspace.askForModels()),
        item('Export Picture…', 'CmdOrCtrl+E', () => workspace.tell({ type: 'export-picture' })),
        { type: 'separator' },
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&Study',
      submenu: [
        item('Run', 'CmdOrCtrl+R', () => workspace.tell({ type: 'run' })),
        item('Cancel', 'CmdOrCtrl+.', () => workspace.tell({ type: 'cancel' })),
      ],
    },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        { role: 'toggleDevTools' },
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
