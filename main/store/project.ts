import type { ProjectStore } from '#engine/project/store.ts';
import { arrayCalls } from './arrays.ts';
import { openDatabase } from './database.ts';
import { modelCalls } from './models.ts';
import { runCalls } from './runs.ts';

export interface Project {
  path: string;
  store: ProjectStore;
  /** Writes a consistent copy, even during a run. */
  copyTo(path: string): Promise<void>;
  close(): void;
}

export function openProject(path: string, { create = false } = {}): Project {
  const database = openDatabase(path, create);
  return {
    path,
    store: { ...modelCalls(database), ...runCalls(database), ...arrayCalls(database) },
    async copyTo(target) {
      await database.backup(target);
    },
    close: () => database.close(),
  };
}
