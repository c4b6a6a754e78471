import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeGeoTiff } from '#engine/formats/geotiff-writer.ts';
import { stages } from '#engine/stopwatch.ts';
import { fieldbench } from '../support/command.ts';
import { generated, median, thesisGrid } from './inputs.ts';

// Linux's own high-water mark. The one in `resourceUsage` would include that of this process.
const REPORT_MEMORY = `--import=data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync } from 'node:fs';
  const status = '/proc/self/status';
  process.on('exit', () => existsSync(status) && console.error(readFileSync(status, 'utf8')));
`).replaceAll("'", '%27')}`;

async function timed(words, env) {
  const start = performance.now();
  const { status, stderr } = await fieldbench(words, { env: { ...process.env, ...env } });
  assert.equal(status, 0, stderr);
  return { seconds: (performance.now() - start) / 1000, stderr };
}

/** Whole commands, from starting Node to its exit: the median of three. */
export async function benchCommands(gpu, folder) {
  const hasGpu = gpu.description.kind === 'gpu';
  const [input, out, project] = ['dem.tif', 'out', 'bench.fieldbench'].map((name) =>
    join(folder, name),
  );
  const three = ['--radii', '5,20,100'];
  const cases = hasGpu
    ? [
        ['1201 × 801, radii 1-100', thesisGrid, ['--radii', '1-100']],
        ['1201 × 801, 3 radii', thesisGrid, three],
        ['the same, --device cpu', thesisGrid, [...three, '--device', 'cpu']],
        ['4,000², 3 radii (target 3 s)', () => generated(4000, 4000), three],
        ['the same, with --project', () => generated(4000, 4000), [...three, '--project', project]],
        ['10,000², 3 radii (under 4 GB)', () => generated(10_000, 10_000), three],
      ]
    : [['1201 × 801, 3 radii, CPU', thesisGrid, three]];

  const line = (name, cells) =>
    console.log(name.padEnd(31) + cells.map((cell) => cell.padStart(10)).join(''));
  console.log('\nWhole commands, in seconds. Stages overlap.');
  line('', [...stages, 'whole', 'peak MB']);
  for (const [name, make, flags] of cases) {
    const { grid, heights } = await make();
    writeFileSync(input, encodeGeoTiff(grid, heights));
    const runs = [];
    for (let repeat = 0; repeat < 3; repeat++) {
      const { seconds, stderr } = await timed(['anisotropy', input, '--out', out, ...flags], {
        NODE_OPTIONS: REPORT_MEMORY,
      });
      const { timings } = JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8'));
      const peak = Math.max(
        0,
        ...[...stderr.matchAll(/VmHWM:\s+(\d+)/g)].map(([, kilobytes]) => kilobytes * 1.024e-3),
      );
      runs.push({ seconds, timings, peak });
      for (const path of [out, project]) rmSync(path, { recursive: true, force: true });
    }
    const { seconds, timings, peak } = runs.toSorted((a, b) => a.seconds - b.seconds)[1];
    line(name, [
      ...stages.map((stage) => timings[stage].toFixed(3)),
      seconds.toFixed(2),
      peak.toFixed(0),
    ]);
  }

  const helps = [];
  for (let repeat = 0; repeat < 9; repeat++) helps.push((await timed(['--help'])).seconds);
  console.log(`--help: ${median(helps).toFixed(3)} s (target 0.15 s)`);
}
