import { attempt } from '../../../errors.ts';
import type { PointsInfo } from '../../../models/points-model.ts';
import { parseFields } from '../../fields.ts';
import { columnsOf, mappingOf, usualColumn } from '../columns.ts';
import { parametersSchema } from '../parameters.ts';

export const AXIS_KEYS = ['x', 'y', 'z'] as const;
export type Role = (typeof AXIS_KEYS)[number] | 'value';

/** The places of the columns that each field of the form names. */
export interface Roles extends Record<Role, number[]> {
  inDegrees: boolean;
}

/** As a run would take them. Where it would be refused, each field still gives what it can. */
export function rolesOf(table: PointsInfo, texts: Partial<Record<string, string>>): Roles {
  const { x, y, z, value, coordinates } = texts;
  const mapping = attempt(() =>
    mappingOf(table, parseFields(parametersSchema, { x, y, z, value, coordinates })),
  );
  if (mapping) {
    const [x, y, z] = AXIS_KEYS.map((_, axis) => mapping.axes.slice(axis, axis + 1));
    return { x, y, z, value: mapping.values, inDegrees: mapping.inDegrees };
  }
  const named = (text?: string, usual?: number) =>
    text ? (attempt(() => columnsOf(table, text)) ?? []) : usual === undefined ? [] : [usual];
  return {
    x: named(x, usualColumn(table, 0)).slice(0, 1),
    y: named(y, usualColumn(table, 1)).slice(0, 1),
    z: named(z).slice(0, 1),
    value: named(value),
    inDegrees: false,
  };
}

/** A bare number would be taken for a value. */
export function titleOf(name: string): string {
  return /^\d+$/.test(name) ? `column ${name}` : name;
}

/** What a field holds to name these columns: their names, or their numbers where those would be misread. */
export function textFor(table: PointsInfo, places: number[]): string {
  const names = places.map((place) => table.columns[place].name).join(', ');
  const isRead = attempt(() => columnsOf(table, names))?.join() === places.join();
  return isRead ? names : places.map((place) => place + 1).join(', ');
}
