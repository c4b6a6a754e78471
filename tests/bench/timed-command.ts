import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stages } from '#engine/stopwatch.ts';
import { fieldbench } from '../support/command.ts';

// Linux's own high-water mark. The one in `resourceUsage` would include that of this process.
const REPORT_MEMORY = `--import=data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync } from 'node:fs';
  const status = '/proc/self/status';
  process.on('exit', () => existsSync(status) && console.error(readFileSync(status, 'utf8')));
`).replaceAll("'", '%27')}`;

/** From starting Node to its exit: the median of some runs. `peak` is in megabytes. */
export async function timedCommand(words, { repeats = 3, after = () => ({}) } = {}) {
  const runs = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = performance.now();
    const env = { ...process.env, NODE_OPTIONS: words[0] === '--help' ? '' : REPORT_MEMORY };
    const { status, stdout, stderr } = await fieldbench(words, { env });
    const seconds = (performance.now() - start) / 1000;
    assert.equal(status, 0, stderr);
    const peaks = [...stderr.matchAll(/VmHWM:\s+(\d+)/g)].map(
      ([, kilobytes]) => kilobytes * 1.024e-3,
    );
    runs.push({ seconds, stdout, peak: Math.max(0, ...peaks), ...after() });
  }
  return runs.toSorted((a, b) => a.seconds - b.seconds)[repeats >> 1];
}

const line = (name, cells) =>
  console.log(name.padEnd(38) + cells.map((cell) => cell.padStart(10)).join(''));

export function printHeadings(title) {
  console.log(`\n${title}, in seconds. Stages overlap.`);
  line('', [...stages, 'whole', 'peak MB']);
}

/** Prints the stages of a study. A last word of --project is given a new one. */
export async function printStudy(name, words, folder, repeats = 3) {
  const [out, project] = ['out', 'bench.fieldbench'].map((file) => join(folder, file));
  const after = () => {
    const { timings } = JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8'));
    for (const path of [out, project]) rmSync(path, { recursive: true, force: true });
    return { timings };
  };
  const all = [...words, ...(words.at(-1) === '--project' ? [project] : []), '--out', out];
  const { seconds, timings, peak } = await timedCommand(all, { repeats, after });
  line(name, [
    ...stages.map((stage) => timings[stage].toFixed(3)),
    seconds.toFixed(2),
    peak.toFixed(0),
  ]);
}
