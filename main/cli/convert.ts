import { existsSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { InputError } from '#engine/errors.ts';
import { deckText } from '#engine/formats/deck-writer.ts';
import { vtuPieces } from '#engine/formats/vtu-writer.ts';
import { materialsOf } from '#engine/mesh/analysis.ts';
import type { LoadedMesh } from '#engine/models/mesh-model.ts';
import { analysisFor } from '#engine/studies/fem/definition.ts';
import { definitionSchema } from '#engine/studies/fem/parameters.ts';
import { subjectOf } from '#engine/studies/study.ts';
import { readMeshFile, readWithSidecars } from '../store/input-files.ts';
import { StagedFiles } from '../store/staged-files.ts';
import { orderInStudyFile } from './orders.ts';
import { printNotes } from './printing.ts';
import { replacedInput } from './results.ts';

export async function convert(inputs: string[], output: string, flags: object): Promise<void> {
  const ending = extname(output).toLowerCase();
  if (ending !== '.inp' && ending !== '.vtu')
    throw new InputError(`${output}: the output must end in .inp, .vtu or .nc.`);
  if (inputs.length > 1 || Object.keys(flags).length > 0)
    throw new InputError('A mesh is converted from one file, with no flags.');
  const [input] = inputs;
  const { model, path } = await modelIn(input);
  if (existsSync(output)) {
    const read = (await readWithSidecars(path)).map(({ name }) => resolve(dirname(path), name));
    if (replacedInput([input, ...read], [output]))
      throw new InputError(`${output}: this is an input. Choose another name for the output.`);
  }
  // A deck without what was refused would give another answer.
  if (ending === '.inp' && model.refusal) throw new InputError(model.refusal);
  const { mesh, analysis } = model;
  // Materials count from 1, and `NO_MATERIAL` wraps round to 0.
  const material = materialsOf(analysis, mesh.elementIds.length).map((place) => place + 1);
  const content =
    ending === '.inp'
      ? deckText(model)
      : vtuPieces(mesh, {}, analysis.sections.length > 0 ? { material } : {});
  await StagedFiles.write(dirname(output), (files) => files.file(basename(output), content));
  printNotes(model.notes);
  console.log(resolve(output));
}

async function modelIn(input: string): Promise<{ model: LoadedMesh; path: string }> {
  if (!/\.json$/i.test(input)) return { model: await readMeshFile(input, {}), path: input };
  const { study, parameters, paths } = await orderInStudyFile(input);
  if (subjectOf(study).kind !== 'mesh')
    throw new InputError(`${input}: only a study of fem or meshfree has a mesh to convert.`);
  const model = await readMeshFile(paths[0], {});
  const analysis = analysisFor(model, definitionSchema.parse(parameters));
  return { model: { ...model, analysis }, path: paths[0] };
}
