import { rmSync } from 'node:fs';
import { openGpu } from '../support/analysis.ts';
import { temporaryFolder } from '../support/command.ts';
import { benchCommands } from './commands.ts';
import { benchEva } from './eva.ts';

const parts = process.argv.length > 2 ? process.argv.slice(2) : ['eva', 'commands'];
const folder = temporaryFolder();
const gpu = await openGpu();
console.log(`Device: ${gpu.description.name}`);
if (gpu.description.kind !== 'gpu')
  console.log('This is a software adapter: sizes are cut down, and no target applies.');

try {
  if (parts.includes('eva')) await benchEva(gpu, folder);
  if (parts.includes('commands')) await benchCommands(gpu.description.kind === 'gpu', folder);
} finally {
  rmSync(folder, { recursive: true });
}
process.exit();
