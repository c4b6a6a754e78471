import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deckText } from '#engine/formats/deck-writer.ts';
import { largestOf } from '#engine/linalg/matrix.ts';
import { coloursOf } from '#engine/mesh/colouring.ts';
import { Boundary } from '#engine/studies/fem/solver/boundary.ts';
import { FINITE_ELEMENTS } from '#engine/studies/fem/solver/method.ts';
import { layoutOf } from '#engine/studies/fem/solver/layout.ts';
import { parametersSchema } from '#engine/studies/fem/parameters.ts';
import { propertiesOf } from '#engine/studies/fem/solver/properties.ts';
import { StepSolver } from '#engine/studies/fem/solver/steps.ts';
import { readModel } from '#main/store/input-files.ts';
import { jobContext, serial } from '../support/analysis.ts';
import { hasCcx } from '../support/ccx.ts';
import { box, cantilever } from '../support/fem-models.ts';
import { largestGap } from '../support/systems.ts';
import { median } from './inputs.ts';
import { cupyPeer, ms, printRatio, printTime } from './peers.ts';
import { printHeadings, printStudy, timedCommand } from './timed-command.ts';

export const bricks = (side) => cantilever(box('hex8', [side, side, side]));

/** The bracket in tetrahedra of about this size, by Gmsh, or from a folder of meshes that it made earlier. */
async function bracket(size, folder) {
  const made = process.env.FIELDBENCH_MESHES;
  const path = join(made ?? folder, `bracket-${size}.msh`);
  const words = ['-3', 'tests/bench/bracket.geo', '-setnumber', 'size', String(size), '-o', path];
  if (!made && spawnSync('gmsh', words).error) return null;
  return cantilever((await readModel(path, {}, 'mesh')).mesh);
}

/** The median run by the host's clock. `prepare` ends with the mesh on the device, and gives the work that is timed from there. */
async function timed(runs, device, prepare) {
  const outcomes = [];
  for (let run = 0; run < runs; run++) {
    const context = jobContext();
    const now = () => context.stopwatch.timings();
    const outcome = await device.work(async (space) => {
      const work = await prepare(space);
      const prepared = now().total;
      const result = await work();
      const { compute, total: whole } = now();
      const { unknowns } = (run === 0 && (await result?.solution())) || {};
      return {
        ...result,
        unknowns,
        compute,
        whole,
        seconds: whole - prepared,
        bytes: space.peakBytes,
      };
    }, context);
    outcomes.push(outcome);
  }
  const [{ unknowns, whole: first }] = outcomes;
  const whole = median(outcomes.map((outcome) => outcome.whole));
  return {
    ...outcomes.toSorted((a, b) => a.seconds - b.seconds)[runs >> 1],
    unknowns,
    first,
    whole,
  };
}

async function timedSolve(runs, device, model, given = {}) {
  const parameters = {
    ...parametersSchema.parse(given),
    method: FINITE_ELEMENTS,
    search: 'quick',
    context: jobContext(),
  };
  const outcome = await timed(runs, device, async (space) => {
    const solver = new StepSolver(space, model, layoutOf(model.mesh), parameters);
    const solve = await solver.load(model.analysis.steps[0]);
    return () => solve(() => {});
  });
  assert.match(outcome.stop, /converged|floor/);
  return outcome;
}

/** The pattern and the values. */
function timedAssembly(runs, device, model) {
  return timed(runs, device, async (space) => {
    const { elementOf, domainOf } = FINITE_ELEMENTS;
    const domain = await domainOf(
      { space, model, layout: layoutOf(model.mesh), physics: 'elasticity', elementOf },
      propertiesOf(model, model.analysis.steps[0], elementOf),
    );
    return async () =>
      void (await space.read((await domain.assemble()).upper, { start: 0, length: 1 }));
  });
}

function timedOnHost(task) {
  return median(
    [0, 1, 2, 3, 4].map(() => {
      const start = performance.now();
      task();
      return (performance.now() - start) / 1000;
    }),
  );
}

/** It gets our numbering, which suits it better than a mesher's. */
function runPeer(model, folder) {
  const layout = layoutOf(model.mesh);
  const boundary = new Boundary(model, model.analysis.steps[0], layout);
  const { rows, indices } = layout.connectivity;
  const { coordinates } = model.mesh;
  const arrays = {
    elements: indices.subarray(rows + 1),
    positions: coordinates.map(
      (_, i) => coordinates[3 * layout.nodes[Math.floor(i / 3)] + (i % 3)],
    ),
    forces: new Float64Array(coordinates.length),
    held: Uint32Array.from(boundary.held),
  };
  boundary.places.forEach((place, slot) => (arrays.forces[place] = boundary.forces[slot]));
  for (const [file, array] of Object.entries(arrays)) writeFileSync(join(folder, file), array);
  const printed = cupyPeer('fem', folder, String(indices[1] - indices[0]));
  if (!printed) return null;
  const [assembly, solve, iterations] = printed;
  const x = new Float64Array(new Uint8Array(readFileSync(join(folder, 'x'))).buffer);
  const unknowns = [0, 1, 2].map((axis) =>
    Float64Array.from(layout.places, (place) => x[3 * place + axis]),
  );
  return { assembly: assembly / 1000, solve: solve / 1000, iterations, unknowns };
}

const remarkOn = ({ iterations, residual, compute, whole, first, bytes, orders }) =>
  `${iterations} iterations to ${residual.toExponential(1)}; ${ms(compute)} in kernels; ${ms(whole)} from ` +
  `the host's mesh, ${ms(first)} in the first run; ${(bytes / orders[0]).toFixed(0)} B an unknown`;

export async function benchFem(gpu, folder) {
  const real = gpu.description.kind === 'gpu';
  const cases = {
    bricks: bricks(real ? 64 : 8),
    tetrahedra: await bracket(real ? 1.9 : 20, folder),
  };
  for (const [name, model] of Object.entries(cases).filter(([, model]) => model)) {
    console.log(`\nElasticity to 1e-8, ${model.elements} ${name}, ${3 * model.nodes} unknowns`);
    const ours = await timedSolve(11, gpu, model);
    const [colouring, numbering] = [coloursOf, layoutOf].map((task) =>
      timedOnHost(() => task(model.mesh)),
    );
    const assembly = await timedAssembly(5, gpu, model);
    printTime('ours, from the mesh on the card', ours.seconds, remarkOn(ours));
    printTime('  of which assembly', assembly.seconds, `${ms(assembly.compute)} in kernels`);
    printTime('and colouring, on the host', colouring, `${ms(numbering)} with the numbering`);
    const plain = await timedSolve(3, gpu, model, { preconditioner: 'diagonal' });
    printTime('ours, diagonal', plain.seconds, remarkOn(plain));
    const agreement = ({ unknowns }) => {
      const gaps = unknowns.map((values, axis) => largestGap(values, ours.unknowns[axis]));
      const gap = Math.max(...gaps) / largestOf(unknowns[1]);
      assert.ok(gap < 1e-6);
      return `within ${gap.toExponential(1)}`;
    };
    const peer = runPeer(model, folder);
    if (peer) {
      const remark = `${ms(peer.assembly)} + ${ms(peer.solve)}, ${peer.iterations} iterations, ${agreement(peer)}`;
      printRatio('CuPy, f64', peer.assembly + peer.solve, ours.seconds + colouring, 2, remark);
      printRatio(
        '  counting our numbering too',
        peer.assembly + peer.solve,
        ours.seconds + numbering,
      );
      printRatio("  against ours from the host's mesh", peer.assembly + peer.solve, ours.whole);
    }
    if (name !== 'bricks') continue;
    const [twin, twinAssembly] = [
      await timedSolve(1, serial, model),
      await timedAssembly(1, serial, model),
    ];
    const solving = [twin.seconds - twinAssembly.seconds, ours.seconds - assembly.seconds];
    printRatio('serial twin: assembly', twinAssembly.seconds, assembly.seconds, 14);
    printRatio('serial twin: set-up and solve', ...solving, 13, agreement(twin));
  }
  console.log('\nBricks, by size, from the mesh on the card');
  for (const side of real ? [16, 32, 100, 149] : [4]) {
    const ours = await timedSolve(3, gpu, bricks(side));
    printTime(`${ours.orders[0]} unknowns`, ours.seconds, remarkOn(ours));
  }
}

export function writeDeck(name, model, folder) {
  mkdirSync(join(folder, 'decks'), { recursive: true });
  const path = join(folder, 'decks', `${name}.inp`);
  writeFileSync(path, [...deckText(model)].join(''));
  return path;
}

export async function benchFemCommands(gpu, folder) {
  const real = gpu.description.kind === 'gpu';
  const large = writeDeck(
    'large',
    (await bracket(real ? 1.9 : 20, folder)) ?? bricks(real ? 69 : 8),
    folder,
  );
  printHeadings('Whole fem commands (target for a million unknowns: 6 s)');
  await printStudy('a million unknowns', ['fem', large], folder);
  await printStudy('the same, with --project', ['fem', large, '--project'], folder);
  await printStudy('the same, --device cpu', ['fem', large, '--device', 'cpu'], folder);
  await printStudy(
    'bricks, 69 a side',
    ['fem', writeDeck('bricks', bricks(real ? 69 : 6), folder)],
    folder,
  );
  await printStudy('bricks, 10 a side', ['fem', writeDeck('small', bricks(10), folder)], folder);
}

/** Needs no GPU. ccx gets every core, for its assembly and its solver. */
export async function benchCcx(_, folder) {
  if (!hasCcx) return console.log('\nSkipped: ccx is not installed.');
  const cases = {
    'bracket, C3D10': await bracket(5.8, folder),
    'cube, C3D8': bricks(25),
    'beam, C3D20R': cantilever(box('hex20r', [60, 7, 7])),
    'thin plate, C3D10': cantilever(box('tet10', [37, 1, 37], [100, 1, 100])),
  };
  for (const [name, model] of Object.entries(cases).filter(([, model]) => model)) {
    console.log(`\nWhole commands on the processor: ${name}, ${3 * model.nodes} unknowns`);
    const path = writeDeck('deck', model, folder);
    const ours = await timedCommand(['fem', path, '--device', 'cpu', '--out', join(folder, 'out')]);
    printTime('ours', ours.seconds, `${/Iterations +(\S+)/.exec(ours.stdout)[1]} iterations`);
    const env = { ...process.env, OMP_NUM_THREADS: String(navigator.hardwareConcurrency) };
    const times = [0, 1, 2].map(() => {
      const start = performance.now();
      assert.match(
        String(execFileSync('ccx', ['deck'], { cwd: join(folder, 'decks'), env })),
        /Job finished/,
      );
      return (performance.now() - start) / 1000;
    });
    printRatio('ccx', times.toSorted((a, b) => a - b)[1], ours.seconds, 2);
  }
}
