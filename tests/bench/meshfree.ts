import { slopeOf } from '#engine/studies/meshfree/example.ts';
import { bricks, writeDeck } from './fem.ts';
import { printHeadings, printStudy } from './timed-command.ts';

export async function benchMeshfreeCommands(gpu, folder) {
  const real = gpu.description.kind === 'gpu';
  const models = [
    ...(real ? [10, 100] : [4]).map((fineness) => ['slope', slopeOf(fineness, 'quad4')]),
    ...(real ? [12, 24] : [4]).map((side) => ['cube', bricks(side)]),
  ];
  printHeadings('Whole meshfree commands');
  for (const [name, model] of models) {
    const deck = writeDeck(name, model, folder);
    await printStudy(`${name}, ${model.mesh.nodeIds.length} nodes`, ['meshfree', deck], folder);
    await printStudy('  with --device cpu', ['meshfree', deck, '--device', 'cpu'], folder, 1);
    await printStudy('  by finite elements', ['fem', deck], folder);
  }
}
