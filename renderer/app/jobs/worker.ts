import '../without-eval.ts';
import { expose } from 'comlink';
import type { Device, DeviceChoice } from '#engine/device.ts';
import { readAsItSeems } from '#engine/formats/any-file.ts';
import { generateMatrix, readMatrix } from '#engine/formats/matrix-file.ts';
import { readMesh } from '#engine/formats/mesh-file.ts';
import { readPoints } from '#engine/formats/points/points-file.ts';
import { streamed } from '#engine/formats/streamed-file.ts';
import { readTerrain, reinterpret } from '#engine/formats/terrain.ts';
import { readTracks } from '#engine/formats/tracks/tracks-file.ts';
import { releaseBlocks } from '#engine/formats/weather/netcdf/slices.ts';
import { refuseAsLandscape } from '#engine/formats/weather/signatures.ts';
import type { Loaded, Reading } from '#engine/models/kinds.ts';
import type { ReadOptions } from '#engine/models/origin.ts';
import { openDevice } from '#engine/open-device.ts';
import { addModel, inputsOf, loadModel } from '#engine/project/models.ts';
import { recordRun } from '#engine/project/runs.ts';
import type { Model, ProjectStore, SavedStudy } from '#engine/project/store.ts';
import { mapValuesInTurn } from '#engine/records.ts';
import { Stopwatch } from '#engine/stopwatch.ts';
import { landscapeFrom, type Adoption } from '#engine/studies/adopt.ts';
import { exampleDem } from '#engine/studies/anisotropy/example.ts';
import { exampleDeck } from '#engine/studies/fem/example.ts';
import { exampleSlope } from '#engine/studies/meshfree/example.ts';
import { exampleBoreholes, exampleSurvey } from '#engine/studies/mls/example.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import type { Curve } from '#engine/studies/study.ts';
import { generateWeather } from '#engine/weather/generated.ts';
import { apiAt, type Route } from '../api.ts';
import {
  bytesIn,
  includeFrom,
  includesAmong,
  seekableOf,
  weatherAmong,
  type Dropped,
} from './dropped.ts';
import { browserPlatform } from './platform.ts';

const EXAMPLES = {
  landscape: exampleDem,
  mesh: exampleDeck,
  slope: exampleSlope,
  survey: exampleSurvey,
  boreholes: exampleBoreholes,
};
export type Example = keyof typeof EXAMPLES;

let store: ProjectStore;
let cancellation = new AbortController();
let importing = new AbortController();
const devices = new Map<DeviceChoice, Promise<Device>>();

function deviceFor(choice: DeviceChoice): Promise<Device> {
  const device = devices.get(choice) ?? openDevice(choice, browserPlatform);
  devices.set(choice, device);
  return device;
}

/** Whatever takes long, away from the window and on a device of its own. */
const jobs = {
  connect(route: Route): void {
    store = apiAt(route);
  },

  includesAmong,
  weatherAmong,

  /** The files make one data set. Gives its id, or null where it was cancelled. */
  async importWeather(
    files: Dropped[],
    options: ReadOptions,
    progress: (fraction: number) => void,
  ): Promise<number | null> {
    const { signal } = (importing = new AbortController());
    const { readWeather } = await import('#engine/formats/weather/weather-files.ts');
    try {
      const weather = await readWeather(files.map(seekableOf), options);
      return await addModel(store, weather, (fraction) => {
        signal.throwIfAborted();
        progress(fraction);
      });
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      releaseBlocks();
    }
  },

  cancelImport: (): void => importing.abort(),

  /** A file, then its sidecars or includes. With no `kind`, it goes by what the file holds. */
  async importModel(files: Dropped[], options: ReadOptions, kind?: Reading): Promise<number> {
    if (kind === 'landscape') refuseAsLandscape(seekableOf(files[0]));
    const all = await Promise.all(files.map((each) => bytesIn(each)));
    const [file, ...sidecars] = all;
    const stream = streamed(file.name, file.bytes);
    const read = (as: Reading): Promise<Loaded> => {
      if (as === 'tracks') return readTracks(file);
      if (as === 'mesh') return readMesh(file, options, includeFrom(all));
      if (as === 'points') return readPoints(stream, options, sidecars);
      if (as === 'landscape') return readTerrain(file, options, sidecars);
      return readMatrix(stream, options, as === 'vectors');
    };
    const model = await (kind ? read(kind) : readAsItSeems(stream, file.bytes, read));
    const classes = options.classes ? `, class ${options.classes.join(', ')}` : '';
    return addModel(store, { ...model, name: model.name + classes });
  },

  importExample: (kind: Example): Promise<number> =>
    jobs.importModel([EXAMPLES[kind]()], kind === 'landscape' ? { gridUnits: 'metres' } : {}),

  generate: async (name: string) => addModel(store, await generateMatrix(name)),

  generateWeather: async (name: string) => addModel(store, await generateWeather(name)),

  adoptResult: async (adoption: Adoption) => addModel(store, await landscapeFrom(store, adoption)),

  async reinterpret(model: Model<'landscape'>, options: ReadOptions): Promise<number> {
    return addModel(store, await reinterpret(await loadModel<'landscape'>(store, model), options));
  },

  describeDevice: async (choice: DeviceChoice) => (await deviceFor(choice)).description,

  /** Gives the run's id, or null where it was cancelled. */
  async run(
    saved: SavedStudy,
    choice: DeviceChoice,
    progress: (fraction: number) => void,
    trace: (curve: Curve) => void,
  ): Promise<number | null> {
    const { signal } = (cancellation = new AbortController());
    const stopwatch = new Stopwatch();
    const study = studyNamed(saved.kind);
    const { parameters } = saved;
    const models = inputsOf(await store.contents({}), saved);
    study.check(models, parameters);
    const inputs = await stopwatch.time('read', () =>
      mapValuesInTurn(models, (model) => loadModel(store, model)),
    );
    const device = await stopwatch.time('setup', () => deviceFor(choice));
    try {
      const run = await recordRun(
        store,
        saved,
        { study, inputs, parameters },
        { device, cpu: () => browserPlatform.cpu(), signal, stopwatch, progress, trace },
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
