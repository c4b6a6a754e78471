import type { BodyLoad, Vector } from '../../mesh/analysis.ts';
import { elementLabel, type Mesh } from '../../mesh/mesh.ts';
import { integerList } from '../growing-list.ts';
import { direction } from './geometry.ts';
import { Ledger } from './ledger.ts';
import { DeckError, keyOf, type Place } from './place.ts';
import type { Rows } from './rows.ts';
import type { Targets } from './targets.ts';

/** Gravity of some size along an axis, or a spin about it. */
interface Acceleration extends Place {
  kind: 'gravity' | 'spin';
  elements: Uint32Array;
  size: number;
  point: Vector;
  axis: Vector;
}

/** The loads on whole elements that stand. */
export class BodyLoads {
  readonly #mesh: Mesh;
  readonly #targets: Targets;
  readonly #isAbaqus: boolean;
  readonly #sources: Ledger;
  /** By what a later step must name to replace them, and then by their line in space. */
  readonly #accelerations = new Map<string, Map<string, Acceleration>>();
  readonly #ofThisStep = new Set<string>();
  #everything?: Uint32Array;

  constructor(mesh: Mesh, targets: Targets, isAbaqus: boolean) {
    this.#mesh = mesh;
    this.#targets = targets;
    this.#isAbaqus = isAbaqus;
    this.#sources = new Ledger(mesh.elementIds.length, 1, 'adds');
  }

  read(kind: BodyLoad['kind'], rows: Rows): void {
    rows.atMost({ source: 3, gravity: 6, spin: 9 }[kind]);
    const [name, size] = [keyOf(rows.text(0)), rows.number(2, 0)];
    // Abaqus/CAE names no set for the whole model.
    const elements = name
      ? this.#targets.elements(rows)
      : (this.#everything ??= this.#mesh.elementIds.map((_, element) => element));
    if (kind === 'source') return this.#sources.put(elements, 0, [size]);
    if (kind === 'spin' && size < 0) throw rows.fault('CENTRIF takes the square of the speed');
    const point: Vector = kind === 'spin' ? rows.vector(3) : [0, 0, 0];
    const axis = direction(rows, rows.vector(kind === 'spin' ? 6 : 3));
    const line = [...point, ...axis].join();
    // In CalculiX, gravity in another direction is a further load.
    const key = `${kind} ${name} ${kind === 'gravity' && !this.#isAbaqus ? line : ''}`;
    const earlier = this.#ofThisStep.has(key) ? this.#accelerations.get(key) : undefined;
    const lines = earlier ?? new Map<string, Acceleration>();
    const sum = size + (lines.get(line)?.size ?? 0);
    const { source, start } = rows;
    lines.set(line, { source, start, kind, elements, size: sum, point, axis });
    this.#accelerations.set(key, lines);
    this.#ofThisStep.add(key);
  }

  /** Ends a step. Loads that differ only in their elements become one. */
  close(): BodyLoad[] {
    this.#ofThisStep.clear();
    const all = [...this.#accelerations.values()].flatMap((lines) => [...lines.values()]);
    const acting = all.filter(({ size }) => size !== 0);
    this.#refuseTwoSpins(acting.filter(({ kind }) => kind === 'spin'));
    const alike = Map.groupBy(acting, ({ kind, size, point, axis }) =>
      [kind, size, ...point, ...axis].join(),
    );
    const loads = [...alike.values()].flatMap((group) => {
      const [{ kind, size, point, axis }] = group;
      const [x, y, z] = axis.map((share) => size * share);
      return layersOf(group.map(({ elements }) => elements)).map((elements): BodyLoad =>
        kind === 'spin'
          ? { kind, elements, speedSquared: size, point, axis }
          : { kind, elements, acceleration: [x, y, z] },
      );
    });
    const { members, values } = this.#sources.close();
    for (const [power, elements] of Map.groupBy(members, (_, i) => values[i]))
      loads.push({ kind: 'source', elements: Uint32Array.from(elements), power });
    return loads;
  }

  /** CalculiX keeps only one of them, and Abaqus both. */
  #refuseTwoSpins(spins: Acceleration[]): void {
    if (spins.length < 2) return;
    const spinning = new Uint8Array(this.#mesh.elementIds.length);
    for (const spin of spins) {
      for (const element of spin.elements) {
        if (spinning[element]++ === 0) continue;
        const label = elementLabel(this.#mesh, element);
        throw new DeckError(spin, `a second CENTRIF load on element ${label} is not supported`);
      }
    }
  }
}

/** The same members in few lists, none of which has one twice. */
function layersOf(lists: Uint32Array[]): Uint32Array[] {
  if (lists.length === 1) return lists;
  const layers: ReturnType<typeof integerList>[] = [];
  const counts = new Map<number, number>();
  for (const list of lists) {
    for (const member of list) {
      const count = counts.get(member) ?? 0;
      (layers[count] ??= integerList()).push(member);
      counts.set(member, count + 1);
    }
  }
  return layers.map((layer) => layer.copy());
}
