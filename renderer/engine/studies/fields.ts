import { z } from 'zod';
import { attempt, InputError, messageOf } from '../errors.ts';

/** One parameter as a person meets it: an input of a form, or a flag of a command. */
export interface Field {
  key: string;
  title: string;
  description: string;
  unit?: string;
  /** A form folds the fields of a group together, under this heading. */
  group?: string;
  kind: 'number' | 'list' | 'pair' | 'text' | 'choice' | 'json';
  choices: string[];
  default?: unknown;
  /** What an optional field means when it is left empty. */
  blank?: string;
  /** Only a field that is written in JSON has one. */
  example?: string;
  /** A list that an editor draws. A form leaves it out, and the history gives only its names. */
  layers?: boolean;
  /** It names columns of the study's points. */
  column?: boolean;
  /** It has an effect only where another field has one of these choices. */
  onlyWith?: [key: string, choices: string[]];
}

const MAX_RANGE = 100_000;

const derived = new WeakMap<z.ZodObject, Field[]>();

export function fieldsOf(schema: z.ZodObject): Field[] {
  const fields = derived.get(schema) ?? deriveFields(schema);
  derived.set(schema, fields);
  return fields;
}

function deriveFields(schema: z.ZodObject): Field[] {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input' });
  return Object.entries(properties as Record<string, z.core.JSONSchema.JSONSchema>).map(
    ([key, property]) => ({
      key,
      title: property.title ?? key,
      description: property.description ?? '',
      unit: property.unit as string | undefined,
      group: property.group as string | undefined,
      kind: kindOf(property),
      choices: (property.enum ?? []).map(String),
      default: property.default,
      blank: property.blank as string | undefined,
      example: property.example as string | undefined,
      layers: property.layers as boolean | undefined,
      column: property.column as boolean | undefined,
      onlyWith: property.onlyWith as Field['onlyWith'],
    }),
  );
}

function kindOf({
  example,
  enum: choices,
  type,
  prefixItems,
}: z.core.JSONSchema.JSONSchema): Field['kind'] {
  if (example) return 'json';
  if (type === 'array') return prefixItems ? 'pair' : 'list';
  return choices ? 'choice' : type === 'string' ? 'text' : 'number';
}

/** Reads typed text. Blank or absent fields take their defaults. */
export function parseFields<Schema extends z.ZodObject>(
  schema: Schema,
  texts: Partial<Record<string, string>>,
): z.output<Schema> {
  const values = fieldsOf(schema).flatMap((field) => {
    const text = texts[field.key]?.trim() ?? '';
    return text === '' ? [] : [[field.key, parseField(field, text)]];
  });
  return checkFields(schema, Object.fromEntries(values));
}

/** Reads one field, whatever the others hold. Text that is not valid gives nothing. */
export function parseAlone(
  schema: z.ZodObject,
  key: string,
  text: string | undefined,
): { value: unknown } | undefined {
  return attempt(() => ({ value: parseFields(schema, { [key]: text })[key] }));
}

export function checkFields<Schema extends z.ZodObject>(
  schema: Schema,
  values: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(values);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const field = fieldsOf(schema).find(({ key }) => key === path[0]);
  const entry = field?.kind === 'json' ? z.core.toDotPath(path) : field?.title;
  throw new InputError(entry ? `${entry}: ${message}.` : `${message}.`);
}

/** The text that reads back as this value. */
export function formatField(value: unknown): string {
  if (isEntries(value)) return `[${value.map(onOneLine).join(',\n ')}]`;
  if (Array.isArray(value)) return formatList(value as number[]);
  return typeof value === 'number' || typeof value === 'string' ? String(value) : '';
}

/** The first parameter, and those that differ from their defaults. */
export function describeParameters(schema: z.ZodObject, values: Record<string, unknown>): string {
  return fieldsOf(schema)
    .filter(
      (field, index) =>
        index === 0 || formatField(values[field.key]) !== formatField(field.default),
    )
    .map(
      ({ key, title, kind, layers }) =>
        `${title} ${(layers ? namesOf : kind === 'json' ? inWords : formatField)(values[key])}`,
    )
    .join('; ');
}

/** "Storm, front, high and 2 more" */
function namesOf(value: unknown): string {
  const names = ((value ?? []) as { kind: string; name?: string; hidden?: boolean }[])
    .filter(({ hidden }) => !hidden)
    .map(({ kind, name }) => name ?? kind);
  const more = names.length > 4 ? ` and ${names.length - 3} more` : '';
  return `${names.slice(0, more ? 3 : 4).join(', ') || 'none'}${more}`;
}

function isEntries(value: unknown): value is object[] {
  return Array.isArray(value) && typeof value[0] === 'object';
}

/** JSON with a blank after each colon and comma, at which a narrow form can wrap it. */
function onOneLine(entry: object): string {
  return JSON.stringify(entry, null, 1).replace(/(,?)\n */g, (_, comma: string) => comma && ', ');
}

/** "(on TOP, pressure 1), (gravity [0, -9.8])" */
function inWords(value: unknown): string {
  if (isEntries(value)) return value.map(inWords).join(', ');
  if (Array.isArray(value)) return `[${value.map(inWords).join(', ')}]`;
  if (typeof value !== 'object' || !value) return String(value);
  const pairs = Object.entries(value).map(([key, own]) => `${key} ${inWords(own)}`);
  return `(${pairs.join(', ')})`;
}

function parseField(field: Field, text: string): unknown {
  if (field.kind === 'choice') return text.toLowerCase().replace(/^meters$/, 'metres');
  if (field.kind === 'json') return parseJson(field, text);
  if (field.kind === 'text') return text;
  if (field.kind === 'pair') return parsePair(field, text);
  return field.kind === 'list' ? parseList(field, text) : parseNumber(field, text);
}

function parseJson({ title, example = '' }: Field, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${title}: ${messageOf(error)}. Write it like ${example}.`);
  }
}

function parseNumber({ title }: Field, text: string): number {
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new InputError(
      `${title}: write "${text}" as ${text.replace(',', '.')} or ${text.replace(',', '')}.`,
    );
  }
  const percent = text.endsWith('%');
  const value = Number(text.replace(/(?<=\d)\s*%$/, '').replace(',', '.'));
  if (!Number.isFinite(value)) throw new InputError(`${title}: "${text}" is not a number.`);
  return percent ? value / 100 : value;
}

/** "-100,55" or "-100 55", and "-100,5; 55,5" with decimal commas. */
function parsePair(field: Field, text: string): number[] {
  const plain = text
    .replace(/^[[(]|[\])]$/g, '')
    .replaceAll('−', '-')
    .trim();
  const items = plain.split(/[\s;]/.test(plain) ? /\s*[,;]\s+|\s+,|;|\s+/ : ',');
  if (items.length !== 2 || items.includes(''))
    throw new InputError(`${field.title}: write two numbers, like -100.5,55.`);
  return items.map((item) => parseNumber(field, item));
}

/** Numbers and ranges: "5, 20, 100", "1-100", or "10-100:10" for every tenth. */
function parseList({ title }: Field, text: string): number[] {
  const items = text.replace(/\s*(?:-|–|\.\.)\s*/g, '-').split(/[\s,;]+/);
  return items.filter(Boolean).flatMap((item) => {
    const range = /^([\d.]+)-([\d.]+)(?::([\d.]+))?$/.exec(item);
    const [from, to, step] = (range ? [range[1], range[2], range.at(3) ?? 1] : [item, item, 1]).map(
      Number,
    );
    const count = Math.floor((to - from) / step + 1e-9) + 1;
    if (!(count >= 1 && count <= MAX_RANGE) || /^0\d/.test(item)) {
      throw new InputError(
        `${title}: "${item}" is not a number or a rising range. Write it like 5,20,100 or 1-100 or 10-100:10, with no unit.`,
      );
    }
    return Array.from({ length: count }, (_, index) => from + index * step);
  });
}

function formatList(values: number[]): string {
  const items: string[] = [];
  for (let first = 0; first < values.length;) {
    const step = values[first + 1] - values[first];
    let last = first;
    while (values[last + 1] - values[last] === step) last++;
    const isRange = last - first >= 3 && step > 0 && [step, values[first]].every(Number.isInteger);
    items.push(
      isRange
        ? `${values[first]}-${values[last]}${step === 1 ? '' : `:${step}`}`
        : `${values[first]}`,
    );
    first = isRange ? last + 1 : first + 1;
  }
  return items.join(', ');
}
