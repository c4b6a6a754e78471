import '../without-eval.ts';
import { expose } from 'comlink';
import type { Device, DeviceChoice } from '#engine/device.ts';
import type { NamedBytes } from '#engine/formats/terrain-file.ts';
import { readTerrain, reinterpret } from '#engine/formats/terrain.ts';
import { openDevice } from '#engine/open-device.ts';
import { addLandscape, inputsOf, loadLandscape } from '#engine/project/models.ts';
import { recordRun } from '#engine/project/runs.ts';
import type { Model, ProjectStore, SavedStudy } from '#engine/project/store.ts';
import type { ReadOptions } from '#engine/raster/landscape.ts';
import { mapValuesInTurn } from '#engine/records.ts';
import { Stopwatch } from '#engine/stopwatch.ts';
import { exampleDem } from '#engine/studies/anisotropy/example.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import { apiOver, overHttp, type Call } from '../api.ts';
import { browserPlatform } from './platform.ts';

let store: ProjectStore;
let cancellation = new AbortController();
const devices = new Map<DeviceChoice, Promise<Device>>();

function deviceFor(choice: DeviceChoice): Promise<Device> {
  const device = devices.get(choice) ?? openDevice(choice, browserPlatform);
  devices.set(choice, device);
  return device;
}

async function bytesIn(file: File | NamedBytes): Promise<NamedBytes> {
  return file instanceof File
    ? { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }
    : file;
}

/** Whatever takes long, away from the window and on a device of its own. */
const jobs = {
  /** Takes the server's address, or the page's way of calling the desktop. */
  connect(route: string | Call): void {
    store = apiOver(typeof route === 'string' ? overHttp(route) : route);
  },

  async importLandscape(files: (File | NamedBytes)[], options: ReadOptions): Promise<number> {
    const [file, ...sidecars] = await Promise.all(files.map(bytesIn));
    return addLandscape(store, await readTerrain(file, options, sidecars));
  },

  importExample: (): Promise<number> =>
    jobs.importLandscape([exampleDem()], { gridUnits: 'metres' }),

  async reinterpret(model: Model, options: ReadOptions): Promise<number> {
    return addLandscape(store, await reinterpret(await loadLandscape(store, model), options));
  },

  describeDevice: async (choice: DeviceChoice) => (await deviceFor(choice)).description,

  /** Gives the run's id, or null where it was cancelled. */
  async run(
    saved: SavedStudy,
    choice: DeviceChoice,
    progress: (fraction: number) => void,
  ): Promise<number | null> {
    const { signal } = (cancellation = new AbortController());
    const stopwatch = new Stopwatch();
    const study = studyNamed(saved.kind);
    const { parameters } = saved;
    const models = inputsOf(await store.contents({}), saved);
    study.check(models, parameters);
    const inputs = await stopwatch.time('read', () =>
      mapValuesInTurn(models, (model) => loadLandscape(store, model)),
    );
    const device = await stopwatch.time('setup', () => deviceFor(choice));
    try {
      const run = await recordRun(
        store,
        saved.id,
        { study, inputs, parameters },
        { device, signal, stopwatch, progress },
      );
      return run.id;
    } catch (error) {
      if (signal.aborted) return null;
      // The device may be lost, so the next run opens it afresh.
      device.close();
      devices.delete(choice);
      throw error;
    }
  },

  cancel: (): void => cancellation.abort(),
};

export type Jobs = typeof jobs;
expose(jobs);
