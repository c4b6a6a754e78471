import type { z } from 'zod';
import { fieldsOf, formatField, type Field } from './fields.ts';

export interface Section {
  group?: string;
  fields: Field[];
  /** Those that hold something other than their defaults. */
  changed: Field[];
}

/** The fields that a form shows while it holds these texts, by group. */
export function sectionsOf(schema: z.ZodObject, texts: Partial<Record<string, string>>): Section[] {
  const all = fieldsOf(schema);
  const textOf = (key: string) =>
    texts[key]?.trim() || formatField(all.find((field) => field.key === key)?.default);
  const shown = all.filter(
    ({ layers, onlyWith }) => !layers && (onlyWith?.[1].includes(textOf(onlyWith[0])) ?? true),
  );
  return Array.from(
    Map.groupBy(shown, ({ group }) => group),
    ([group, fields]) => ({
      group,
      fields,
      changed: fields.filter((field) => textOf(field.key) !== formatField(field.default)),
    }),
  );
}
