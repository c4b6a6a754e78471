import { InputError } from '#engine/errors.ts';
import { describeModel, factsOf } from '#engine/models/kinds.ts';
import { readOptionsSchema, type ReadOptions } from '#engine/models/origin.ts';
import { parseFields } from '#engine/studies/fields.ts';
import { isWeatherFile, openSeekable, readModel } from '../store/input-files.ts';
import { printJson, printNotes, printTable } from './printing.ts';

export async function inspect(
  paths: string[],
  flags: Partial<Record<string, string>>,
): Promise<void> {
  const options = parseFields(readOptionsSchema, flags);
  const areWeather = await Promise.all(paths.map(isWeatherFile));
  if (areWeather.includes(true)) return inspectWeather(paths, options, Boolean(flags.json));
  if (paths.length > 1) throw new InputError('Give one file. Only weather may come in several.');
  const model = await readModel(paths[0], options);
  if (flags.json) return printJson(describeModel(model));
  printTable(factsOf(model));
  printNotes(model.notes);
}

async function inspectWeather(
  paths: string[],
  options: ReadOptions,
  asJson: boolean,
): Promise<void> {
  const [{ openWeatherFiles }, { surveyWeather }, ...files] = await Promise.all([
    import('#engine/formats/weather/weather-files.ts'),
    import('#engine/formats/weather/survey.ts'),
    ...paths.map(openSeekable),
  ]);
  const survey = await surveyWeather(await openWeatherFiles(files, options), asJson);
  if (asJson) return printJson(survey.description);
  printTable(survey.facts);
  console.log();
  printTable(survey.table);
  printNotes(survey.notes);
}
