import { describeModel, factsOf } from '#engine/models/kinds.ts';
import { readOptionsSchema } from '#engine/models/origin.ts';
import { parseFields } from '#engine/studies/fields.ts';
import { readModel } from '../store/input-files.ts';
import { printJson, printNotes, printTable } from './printing.ts';

export async function inspect(path: string, flags: Partial<Record<string, string>>): Promise<void> {
  const model = await readModel(path, parseFields(readOptionsSchema, flags));
  if (flags.json) return printJson(describeModel(model));
  printTable(factsOf(model));
  printNotes(model.notes);
}
