import { rmSync } from 'node:fs';
import { openGpu } from '../support/analysis.ts';
import { temporaryFolder } from '../support/command.ts';
import { benchAnisotropyCommands, benchDiffuseCommands, benchSolveCommands } from './commands.ts';
import { benchEva } from './eva.ts';
import { benchCcx, benchFem, benchFemCommands } from './fem.ts';
import { benchCg, benchJacobi } from './iterations.ts';
import { benchMeshfreeCommands } from './meshfree.ts';
import { benchMigrateCommands, benchMigration } from './migration.ts';
import { benchInterpolateCommands, benchMls, benchMlsSizes } from './mls.ts';
import { benchTridiagonal } from './tridiagonal.ts';

const parts = {
  eva: benchEva,
  tridiagonal: benchTridiagonal,
  jacobi: benchJacobi,
  cg: benchCg,
  elasticity: benchFem,
  migration: benchMigration,
  mls: benchMls,
  'mls-sizes': benchMlsSizes,
  anisotropy: benchAnisotropyCommands,
  diffuse: benchDiffuseCommands,
  solve: benchSolveCommands,
  fem: benchFemCommands,
  meshfree: benchMeshfreeCommands,
  migrate: benchMigrateCommands,
  interpolate: benchInterpolateCommands,
  ccx: benchCcx,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const folder = temporaryFolder();
const gpu = await openGpu();
console.log(`Device: ${gpu.description.name}`);
if (gpu.description.kind !== 'gpu')
  console.log('This is a software adapter: sizes are cut down, and no target applies.');

try {
  for (const name of wanted) await parts[name](gpu, folder);
} finally {
  rmSync(folder, { recursive: true });
}
process.exit();
