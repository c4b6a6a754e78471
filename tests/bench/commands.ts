import assert from 'node:assert/strict';
import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeGeoTiff } from '#engine/formats/geotiff-writer.ts';
import { testSystems } from '#engine/linalg/test-systems.ts';
import { scatter } from '../support/landscapes.ts';
import { generated, thesisGrid } from './inputs.ts';
import { printHeadings, printStudy, timedCommand } from './timed-command.ts';

async function onLandscapes(command, cases, folder) {
  const input = join(folder, 'dem.tif');
  printHeadings(`Whole ${command} commands`);
  for (const [name, make, flags] of cases) {
    const { grid, heights } = await make();
    writeFileSync(input, encodeGeoTiff(grid, heights));
    await printStudy(name, [command, input, ...flags], folder);
  }
}

export async function benchAnisotropyCommands(gpu, folder) {
  const three = ['--radii', '5,20,100'];
  const cases = [
    ['1201 × 801, 3 radii, --device cpu', thesisGrid, [...three, '--device', 'cpu']],
    ['1201 × 801, 3 radii', thesisGrid, three],
    ['1201 × 801, radii 1-100', thesisGrid, ['--radii', '1-100']],
    ['4,000², 3 radii (target 3 s)', () => generated(4000, 4000), three],
    ['the same, with --project', () => generated(4000, 4000), [...three, '--project']],
    ['10,000², 3 radii (under 4 GB)', () => generated(10_000, 10_000), three],
  ];
  await onLandscapes(
    'anisotropy',
    gpu.description.kind === 'gpu' ? cases : cases.slice(0, 1),
    folder,
  );
  const help = await timedCommand(['--help'], { repeats: 9 });
  console.log(`--help: ${help.seconds.toFixed(3)} s (target 0.15 s)`);
}

export async function benchDiffuseCommands(gpu, folder) {
  const withVoids = () => {
    const dem = generated(2003, 1999, { step: [1, -1] });
    return { ...dem, heights: dem.heights.map((z, cell) => (scatter(cell, 0) < 0.02 ? NaN : z)) };
  };
  const large = () => generated(4000, 4000);
  const cases = [
    ['1,000², 20 steps, --device cpu', () => generated(1000, 1000), ['--device', 'cpu']],
    ['1,000², 20 steps', () => generated(1000, 1000), []],
    ['4,000², 20 steps', large, []],
    ['the same, with --project', large, ['--project']],
    ['the same, --device cpu', large, ['--device', 'cpu']],
    ['2,003 × 1,999 of 1 m, voids, 1e5 years', withVoids, ['--years', '1e5']],
  ];
  await onLandscapes('diffuse', gpu.description.kind === 'gpu' ? cases : cases.slice(0, 1), folder);
}

/** A general file of about this many entries, in full precision and column by column, as collections have them. */
function writeMarketFile(path, entries) {
  const { rows, rowStarts, columnIndices, values } = testSystems['poisson-3d'].make(
    entries / 6.9,
  ).matrix;
  const scale = (index) => 1 + scatter(index, 1);
  writeFileSync(
    path,
    `%%MatrixMarket matrix coordinate real general\n${rows} ${rows} ${values.length}\n`,
  );
  for (let first = 0; first < rows; first += 10_000) {
    const lines = [];
    for (let row = first; row < Math.min(rows, first + 10_000); row++) {
      for (let k = rowStarts[row]; k < rowStarts[row + 1]; k++) {
        const value = values[k] * (scale(row) * scale(columnIndices[k]));
        lines.push(`${columnIndices[k] + 1} ${row + 1} ${value.toExponential(16)}\n`);
      }
    }
    appendFileSync(path, lines.join(''));
  }
  return { entries: values.length, megabytes: (12 * values.length + 4 * rows) / 1e6 };
}

export async function benchSolveCommands(gpu, folder) {
  const file = join(folder, 'matrix.mtx');
  const { entries, megabytes } = writeMarketFile(file, 1e7);
  const { seconds, peak, stdout } = await timedCommand(['inspect', file, '--json']);
  assert.equal(JSON.parse(stdout).nonzeros, entries);
  console.log(
    `\nReading ${entries} entries from ${(statSync(file).size / 1e6).toFixed(0)} MB, as a whole inspect command: ` +
      `${seconds.toFixed(2)} s (target 3 s), and a peak of ${peak.toFixed(0)} MB, which is ` +
      `${(peak / megabytes).toFixed(2)} times the matrix's ${megabytes.toFixed(0)} MB (target 3)`,
  );
  const cases = [
    ['dense 500, Jacobi', ['generated:dense:500', '--method', 'jacobi']],
    ['that file', [file]],
    ['the same, with --project', [file, '--project']],
    ['the same, --device cpu', [file, '--device', 'cpu']],
    ['convection-2d, 1,000,000', ['generated:convection-2d:1000000']],
    ['tridiagonal, 2²⁴', [`generated:tridiagonal:${2 ** 24}`]],
  ];
  printHeadings('Whole solve commands');
  for (const [name, words] of gpu.description.kind === 'gpu' ? cases : cases.slice(0, 1))
    await printStudy(name, ['solve', ...words], folder);
}
