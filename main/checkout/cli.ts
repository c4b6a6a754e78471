import { ensureBuilt } from './build.ts';

await ensureBuilt();
// npm runs scripts in the checkout, but paths are meant from where the command was typed.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../cli/fieldbench.js');
