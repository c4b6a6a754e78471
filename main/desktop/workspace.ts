import { existsSync } from 'node:fs';
import { basename, extname, resolve } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import { InputError, messageOf } from '#engine/errors.ts';
import { answerFor, type Answer } from '../api/answer.ts';
import type { MenuCommand, Reply } from '../api/api.ts';
import { isWeatherFile, openSeekable, readWithSidecars } from '../store/input-files.ts';
import { openProject, type Project } from '../store/project.ts';
import { CHANNEL } from './channels.ts';
import { rememberProject } from './recent-projects.ts';
import { HOME } from './window.ts';

const PROJECT_FILES = [{ name: 'Fieldbench project', extensions: ['fieldbench'] }];
const MODEL_FILES = [
  {
    name: 'Landscapes, matrices, meshes and weather',
    extensions:
      'tif tiff asc hgt xyz mtx inp msh vtu nc nc4 grib grib2 grb grb2 txt csv zip gz'.split(' '),
  },
  { name: 'All files', extensions: ['*'] },
];

/** The menu's files are sent to the window whole. */
const MAX_SENT_WEATHER_BYTES = 5e8;

/** The window, the project that it shows, and the dialogs that act on them. */
export class Workspace {
  readonly #window: BrowserWindow;
  readonly #onOpened: () => void;
  #current?: { project: Project; answer: Answer };

  constructor(window: BrowserWindow, onOpened: () => void) {
    this.#window = window;
    this.#onOpened = onOpened;
  }

  answer(method: unknown, request: unknown): Promise<Reply> {
    return (
      this.#current?.answer(method, request) ?? Promise.resolve({ error: 'No project is open.' })
    );
  }

  /** Shows a failure in a dialog. Gives whether the action succeeded. */
  async attempt(action: () => unknown): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (error) {
      await dialog.showMessageBox(this.#window, { type: 'error', message: messageOf(error) });
      return false;
    }
  }

  async open(path: string, { create = false, example = false } = {}): Promise<void> {
    const project = openProject(path, { create });
    const answer = answerFor(project, {
      example,
      deliver: async (name, write) => {
        const saved = await this.#askWhereToSave(name, []);
        if (saved) await write(saved);
        return saved ? { saved } : null;
      },
    });
    // The old page must never reach the new project, where its ids would mean other things.
    const { webContents } = this.#window;
    const swap = () => {
      this.#current?.project.close();
      this.#current = { project, answer };
      rememberProject(path);
      app.addRecentDocument(path);
      this.#onOpened();
    };
    webContents.once('did-navigate', swap);
    // The load is abandoned where the user chooses to keep a run going.
    await Promise.allSettled([this.#window.loadURL(HOME)]);
    webContents.off('did-navigate', swap);
    if (this.#current?.project !== project) project.close();
  }

  tell(command: MenuCommand): void {
    this.#window.webContents.send(CHANNEL.command, command);
  }

  async askForProject(): Promise<void> {
    const { filePaths } = await dialog.showOpenDialog(this.#window, {
      filters: PROJECT_FILES,
      properties: ['openFile'],
    });
    if (filePaths.length > 0) await this.open(filePaths[0]);
  }

  async askForNewProject(): Promise<void> {
    const path = await this.#askWhereToSave('Untitled.fieldbench', PROJECT_FILES);
    if (path && existsSync(path))
      throw new InputError(`${path} exists, and a new project never replaces a file.`);
    if (path) await this.open(path, { create: true });
  }

  async askForCopy(): Promise<void> {
    const project = this.#current?.project;
    const path =
      project && (await this.#askWhereToSave(`Copy of ${basename(project.path)}`, PROJECT_FILES));
    if (path && resolve(path) !== resolve(project.path)) await project.copyTo(path);
  }

  async askForModels(): Promise<void> {
    const { filePaths } = await dialog.showOpenDialog(this.#window, {
      filters: MODEL_FILES,
      properties: ['openFile', 'multiSelections'],
    });
    await refuseLargeWeather(filePaths);
    const files = await Promise.all(filePaths.map(readWithSidecars));
    if (files.length > 0) this.tell({ type: 'import', files: files.flat() });
  }

  async #askWhereToSave(
    defaultPath: string,
    filters: Electron.FileFilter[],
  ): Promise<string | null> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.#window, {
      defaultPath,
      filters,
      properties: ['showOverwriteConfirmation'],
    });
    if (canceled) return null;
    // On Linux the dialog adds no ending, and so has not asked about replacing the file that has one.
    const ending = extname(defaultPath);
    if (/\.(fieldbench|tiff?|csv|mtx|vtu|inp|nc)$/i.test(filePath)) return filePath;
    if (existsSync(filePath + ending))
      throw new InputError(`${filePath + ending} exists. Choose another name.`);
    return filePath + ending;
  }
}

async function refuseLargeWeather(paths: string[]): Promise<void> {
  let bytes = 0;
  for (const path of paths) if (await isWeatherFile(path)) bytes += (await openSeekable(path)).size;
  if (bytes > MAX_SENT_WEATHER_BYTES) {
    throw new InputError(
      'For more than 500 MB of weather, use the Import button or drop the files on the window. They are then read where they lie.',
    );
  }
}
