import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '#engine/errors.ts';
import { netcdfPieces } from '#engine/formats/weather/netcdf-writer.ts';
import type { Weather } from '#engine/models/weather-model.ts';
import { parametersSchema } from '#engine/studies/migration/parameters.ts';
import { migration } from '#engine/studies/migration/study.ts';
import { edited } from '#engine/weather/edits/edited.ts';
import { StagedFiles } from '../store/staged-files.ts';
import { orderInFlags, orderInStudyFile, type Order } from './orders.ts';
import { printNotes, withProgress } from './printing.ts';
import { replacedInput } from './results.ts';

type Flags = Partial<Record<string, string>>;

/** Writes the weather that `migrate` would fly through, given these files or this study file. */
export async function convertWeather(
  inputs: string[],
  output: string,
  flags: Flags,
  signal: AbortSignal,
): Promise<void> {
  const isStudy = inputs.some((path) => /\.json$/i.test(path));
  const order = isStudy ? await studyIn(inputs, flags) : orderInFlags(migration, inputs, flags);
  if (replacedInput([...inputs, ...order.paths], [output]))
    throw new InputError(`${output}: this is an input. Choose another name for the output.`);
  // In `convert *.nc`, the last of the inputs stands where the output should.
  if (!isStudy && existsSync(output)) {
    throw new InputError(
      `${output}: this exists, and may be meant as an input. Add a new name for the output, or remove the file.`,
    );
  }
  const source = (await order.read()).weather as Weather;
  const weather = edited(source, parametersSchema.parse(order.parameters).edits);
  await withProgress((progress) => {
    const watched: Weather = {
      ...weather,
      frame(field, time, level) {
        signal.throwIfAborted();
        progress(time / weather.times.length);
        return weather.frame(field, time, level);
      },
    };
    return StagedFiles.write(dirname(output), (files) =>
      files.file(basename(output), netcdfPieces(watched)),
    );
  });
  printNotes(weather.notes);
  console.log(resolve(output));
}

async function studyIn(inputs: string[], flags: Flags): Promise<Order> {
  if (inputs.length > 1 || Object.keys(flags).length > 0)
    throw new InputError(
      'A study file names its own weather and edits. Give it alone, with no flags.',
    );
  const order = await orderInStudyFile(inputs[0]);
  if (order.study.id !== migration.id)
    throw new InputError(`${inputs[0]}: only a study of ${migration.id} has weather to convert.`);
  return order;
}
