import { NO_MATERIAL, type Analysis, type Material, type Property } from '../../mesh/analysis.ts';
import { integerList } from '../growing-list.ts';
import { DROPPED, type SettledMesh } from '../mesh-draft.ts';
import { required, valueOf, type Card } from './cards.ts';
import { DeckError, keyOf } from './place.ts';
import { fortranNumber, Rows } from './rows.ts';
import { cardsNamed, notDefined } from './scopes.ts';
import type { DeckSet, Names } from './sets.ts';

const PROPERTIES = ['ELASTIC', 'DENSITY', 'EXPANSION', 'CONDUCTIVITY'];

export interface DeckMaterial extends Material {
  /** Its *CONDUCTIVITY, where that varies with temperature. */
  nonlinear?: Card;
}

/** By their keys. */
export function readMaterials(cards: Card[]): Map<string, DeckMaterial> {
  const materials = new Map<string, DeckMaterial>();
  let material: DeckMaterial | undefined;
  for (const card of cards) {
    if (card.keyword === 'MATERIAL') {
      material = { name: required(card, 'NAME') };
      if (materials.has(keyOf(material.name)))
        throw new DeckError(card, `material ${material.name} is defined twice`);
      materials.set(keyOf(material.name), material);
    } else if (PROPERTIES.includes(card.keyword)) {
      if (!material) throw new DeckError(card, `${card.title} must follow a *MATERIAL`);
      readProperty(card, material);
    }
  }
  return materials;
}

function readProperty(card: Card, material: DeckMaterial): void {
  if (card.keyword.toLowerCase() in material)
    throw new DeckError(card, `material ${material.name} has ${card.title} twice`);
  if (card.keyword === 'ELASTIC') material.elastic = tableOf(card, 2);
  else if (card.keyword === 'DENSITY') material.density = tableOf(card, 1);
  else if (card.keyword === 'EXPANSION') {
    material.expansion = tableOf(card, 1);
    material.expansionZero = fortranNumber(valueOf(card, 'ZERO') ?? '0');
    if (Number.isNaN(material.expansionZero)) throw new DeckError(card, 'ZERO= needs a number');
  } else {
    const table = tableOf(card, keyOf(valueOf(card, 'TYPE') ?? '') === 'ORTHO' ? 3 : 1);
    material.conductivity = table.map(({ temperature, values: [x, y = x, z = x] }) => ({
      temperature,
      values: [x, y, z],
    }));
    if (new Set(table.map(({ values }) => values.join())).size > 1) material.nonlinear = card;
  }
}

/** Each line has its values, and then perhaps a temperature. */
function tableOf(card: Card, width: number): Property {
  const [rows, table] = [new Rows(card), [] as Property];
  while (rows.next()) {
    rows.atMost(width + 1);
    const temperature = rows.number(width, 0);
    if (temperature <= (table.at(-1)?.temperature ?? -Infinity))
      throw rows.fault(`the temperatures of ${card.title} must rise from line to line`);
    const values = Array.from({ length: width }, (_, i) => rows.number(i, i > 0 ? 0 : undefined));
    table.push({ temperature, values });
  }
  if (table.length === 0) throw new DeckError(card, `${card.title} has no values`);
  return table;
}

/** One for each pair of a material and a thickness that is used. */
export function readSections(
  names: Names,
  { mesh, elementPlaces }: SettledMesh,
  materials: Map<string, DeckMaterial>,
  hasThickness: boolean,
): Analysis['sections'] {
  const places = new Map(Array.from(materials.keys(), (key, place) => [key, place]));
  const kinds = new Map<string, { place: number; material: number; thickness: number }>();
  const given = new Map<DeckSet, { card: Card; kind: number }>();
  for (const body of names.bodies) {
    for (const card of cardsNamed(body, 'SOLIDSECTION')) {
      const set = names.cells.named(body, required(card, 'ELSET'), card);
      const [name, rows] = [required(card, 'MATERIAL'), new Rows(card)];
      const material = places.get(keyOf(name));
      if (material === undefined)
        throw new DeckError(card, notDefined('material', name, materials.values()));
      const thickness = hasThickness && rows.next() ? rows.number(0, 1) : 1;
      if (hasThickness) rows.atMost(1);
      if (thickness <= 0) throw rows.fault('the thickness must be above 0');
      const key = `${material} ${thickness}`;
      const kind = kinds.get(key) ?? { place: kinds.size, material, thickness };
      kinds.set(key, kind);
      given.delete(set);
      given.set(set, { card, kind: kind.place });
    }
  }

  const owners = new Uint32Array(mesh.elementIds.length).fill(NO_MATERIAL);
  for (const [set, { card, kind }] of given) {
    const cells = names.cells.membersOf(set);
    for (let i = 0; i < cells.length; i++) {
      if (elementPlaces[cells[i]] === DROPPED) throw mixedDimensions(names, card, cells[i]);
      owners[elementPlaces[cells[i]]] = kind;
    }
  }
  const members = Array.from(kinds, integerList);
  for (let element = 0; element < owners.length; element++)
    if (owners[element] !== NO_MATERIAL) members[owners[element]].push(element);
  return Array.from(kinds.values(), ({ place, material, thickness }) => ({
    elements: members[place].copy(),
    material,
    thickness,
  })).filter(({ elements }) => elements.length > 0);
}

function mixedDimensions({ bodies }: Names, card: Card, cell: number): DeckError {
  const block = bodies.flatMap((body) => body.elementBlocks).find(({ end }) => cell < end);
  return new DeckError(
    card,
    `a section for ${block?.name ?? ''} elements is not supported beside elements of more dimensions`,
  );
}
