import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives the tests one folder to write in, which stands in for the user's data folder too. */
export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'fieldbench-tests-'));
  Object.assign(process.env, {
    FIELDBENCH_SCRATCH: folder,
    XDG_DATA_HOME: folder,
    LOCALAPPDATA: folder,
  });
  return () => rmSync(folder, { recursive: true, force: true });
}
