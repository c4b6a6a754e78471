import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, MenuCommand } from '../api/api.ts';
import { CHANNEL } from './channels.ts';

const bridge: DesktopBridge = {
  call: (method, request) => ipcRenderer.invoke(CHANNEL.call, method, request),
  onCommand(listener) {
    ipcRenderer.on(CHANNEL.command, (_event, command: MenuCommand) => listener(command));
  },
  // Only a file that the user dropped or picked has a path, so the page cannot make one up.
  openProject: (file) => ipcRenderer.send(CHANNEL.openProject, webUtils.getPathForFile(file)),
};

contextBridge.exposeInMainWorld('desktop', bridge);
