import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { temporaryFolder } from './command.ts';

/** Tests that ask CalculiX for a second opinion are skipped without it. */
export const hasCcx = which.sync('ccx', { nothrow: true }) !== null;

/** A Map from each node's id to its [ux, uy, uz] in global axes, or its [T], after the last step. */
export function solvedByCcx(deckText) {
  const folder = temporaryFolder();
  const [step, end] = [/^\*STEP/gim, /^\*END ?STEP/gim].map(
    (keyword) => [...deckText.matchAll(keyword)].at(-1).index,
  );
  const field = /^\*HEAT ?TRANSFER/im.test(deckText.slice(step)) ? 'NT' : 'U';
  const request = `*NODE PRINT, NSET=EVERYNODE, GLOBAL=YES\n${field}\n`;
  const deck = (deckText.slice(0, end) + request + deckText.slice(end)).replace(
    /^\*STEP/im,
    `*NSET, NSET=EVERYNODE\n${nodeIdsIn(deckText).join(',\n')}\n$&`,
  );
  writeFileSync(join(folder, 'job.inp'), deck);
  const { stdout } = spawnSync('ccx', ['job'], { cwd: folder, encoding: 'utf8' });
  const printed = join(folder, 'job.dat');
  const tables = existsSync(printed) ? readFileSync(printed, 'utf8').split(/.*EVERYNODE.*/) : [];
  if (tables.length < 2 || stdout.includes('*ERROR')) throw new Error(`ccx failed: ${stdout}`);
  const rows = tables
    .at(-1)
    .trim()
    .split(/\n\s*\n/)[0]
    .split('\n');
  return new Map(
    rows.map((row) => {
      // Fortran drops the E from an exponent of three digits.
      const [id, ...values] = row
        .replace(/(?<=\d)-(?=\d{3})/g, 'E-')
        .trim()
        .split(/\s+/);
      return [Number(id), values.map(Number).filter((value) => !Number.isNaN(value))];
    }),
  );
}

/** A Map from each node's id to its six stresses, for a deck of one step that asks for them. */
export function stressesByCcx(deckText) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'job.inp'), deckText);
  spawnSync('ccx', ['job'], { cwd: folder });
  const [, block] = /^ -4 {2}STRESS([^]*?)^ -3/m.exec(
    readFileSync(join(folder, 'job.frd'), 'utf8'),
  );
  return new Map(
    block
      .match(/^ -1.*/gm)
      .map((line) => [Number(line.slice(3, 13)), line.slice(13).match(/.{12}/g).map(Number)]),
  );
}

function nodeIdsIn(deckText) {
  return deckText
    .replace(/^\*\*.*\n/gm, '')
    .split(/^\*/m)
    .filter((card) => /^NODE\s*(,|$)/i.test(card.split('\n', 1)[0]))
    .flatMap((card) => card.match(/^ *\d+/gm) ?? []);
}
