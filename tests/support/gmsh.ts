import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { temporaryFolder } from './command.ts';

/** Tests of what Gmsh itself writes are skipped without it. */
export const hasGmsh = which.sync('gmsh', { nothrow: true }) !== null;

/** Meshes a .geo script once, and gives the bytes of a file for each name, saved after its options. */
export function savedByGmsh(script, optionsByName) {
  const folder = temporaryFolder();
  const saves = Object.entries(optionsByName).map(([name, set]) => `${set} Save "${name}";`);
  writeFileSync(join(folder, 'part.geo'), [script, 'Mesh 3;', ...saves, ''].join('\n'));
  execFileSync('gmsh', ['part.geo', '-parse_and_exit'], { cwd: folder });
  return Object.keys(optionsByName).map((name) => [name, readFileSync(join(folder, name))]);
}
