import { landscapeFacts } from '#engine/raster/facts.ts';
import { readOptionsSchema } from '#engine/raster/landscape.ts';
import { parseFields } from '#engine/studies/fields.ts';
import { readLandscape } from '../store/input-files.ts';
import { printJson, printNotes, printTable } from './printing.ts';
import { describeLandscape } from './results.ts';

export async function inspect(path: string, flags: Partial<Record<string, string>>): Promise<void> {
  const landscape = await readLandscape(path, parseFields(readOptionsSchema, flags));
  if (flags.json) return printJson({ kind: 'raster', ...describeLandscape(landscape) });
  printTable(landscapeFacts(landscape));
  printNotes(landscape.notes);
}
