import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const runs = (command, ...words) => spawnSync(command, words).status === 0;

/** Compiles `peers/NAME.cu`, and gives a function that runs it for its seconds. Null without CUDA. */
export function cudaPeer(name, folder, ...flags) {
  if (!runs('nvidia-smi') || !runs('nvcc', '--version')) return null;
  const program = join(folder, name);
  if (!existsSync(program)) {
    const source = `tests/bench/peers/${name}.cu`;
    execFileSync('nvcc', ['-O3', '-arch=native', '-o', program, source, ...flags]);
  }
  return (...words) => Number(execFileSync(program, words.map(String), { stdio: 'pipe' })) / 1000;
}

/** The numbers that `peers/NAME.py` prints. Null without CuPy. */
export function cupyPeer(name, ...words) {
  if (!runs('nvidia-smi') || !runs('python3', '-c', 'import cupy')) return null;
  const printed = execFileSync('python3', ['-B', `tests/bench/peers/${name}.py`, ...words]);
  return String(printed).trim().split(' ').map(Number);
}

export const ms = (seconds) =>
  `${seconds < 1 ? (1000 * seconds).toPrecision(3) : Math.round(1000 * seconds)} ms`;

export function printTime(name, seconds, remark = '') {
  console.log(`  ${name.padEnd(34)}${ms(seconds).padStart(11)}   ${remark}`);
}

export function printRatio(name, seconds, ours, target, remark = '') {
  const ratio = seconds / ours;
  const verdict = target ? ` (target ${target}×: ${ratio >= target ? 'met' : 'missed'})` : '';
  printTime(name, seconds, `${ratio.toFixed(2)}×${verdict}   ${remark}`);
}
