import type { AtNodes, BodyLoad, FaceLoad, LoadStep, Physics } from '../../mesh/analysis.ts';
import { dimensionOf, FACES, type Mesh } from '../../mesh/mesh.ts';
import { BodyLoads } from './body-loads.ts';
import type { Card } from './cards.ts';
import { isTemperature } from './constraints.ts';
import { direction } from './geometry.ts';
import { Ledger } from './ledger.ts';
import { keyOf } from './place.ts';
import { Rows } from './rows.ts';
import type { Targets } from './targets.ts';

/** The displacements that each of Abaqus's names holds. Solids have no rotations. */
const NAMED_SUPPORTS: Partial<Record<string, number[]>> = {
  ENCASTRE: [0, 1, 2],
  PINNED: [0, 1, 2],
  XSYMM: [0],
  YSYMM: [1],
  ZSYMM: [2],
  XASYMM: [1, 2],
  YASYMM: [0, 2],
  ZASYMM: [0, 1],
};

type Labels = Partial<Record<string, FaceLoad['kind'] | BodyLoad['kind']>>;
/** The load labels of each family of cards. A face load's may end in the number of a side. */
const LABELS: Record<string, Labels> = {
  DLOAD: { P: 'pressure', TRVEC: 'traction', GRAV: 'gravity', CENTRIF: 'spin' },
  DFLUX: { S: 'flux', BF: 'source' },
  FILM: { F: 'film' },
};
const FAMILIES: Partial<Record<string, string>> = {
  DSLOAD: 'DLOAD',
  DSFLUX: 'DFLUX',
  SFILM: 'FILM',
};
const OF_HEAT = ['flux', 'film', 'source'];

export const CONDITIONS = ['BOUNDARY', 'CLOAD', 'CFLUX', 'TEMPERATURE'].concat(
  Object.keys({ ...LABELS, ...FAMILIES }),
);

/** The supports, loads and temperatures that stand, as the steps are read. */
export class Conditions {
  readonly #mesh: Mesh;
  readonly #targets: Targets;
  readonly #isAbaqus: boolean;
  readonly #fixed: Record<Physics, Ledger>;
  readonly #nodal: Record<Physics, Ledger>;
  readonly temperatures: Ledger;
  /** By the family of cards that gave them. */
  readonly #spread = new Map<string, { faces: Map<FaceLoad['kind'], Ledger>; body: BodyLoads }>();

  constructor(mesh: Mesh, targets: Targets, isAbaqus: boolean) {
    const nodes = mesh.nodeIds.length;
    this.#mesh = mesh;
    this.#targets = targets;
    this.#isAbaqus = isAbaqus;
    const pair = (again: 'adds' | 'replaces') => ({
      elasticity: new Ledger(nodes, 3, again),
      heat: new Ledger(nodes, 1, again),
    });
    this.#fixed = pair('replaces');
    this.#nodal = pair('adds');
    this.temperatures = new Ledger(nodes, 1, 'replaces');
  }

  /** The cards whose loads OP=NEW removes together. CalculiX has one list for *DLOAD and *DSLOAD, and Abaqus two. */
  familyOf({ keyword }: Card): string {
    return this.#isAbaqus ? keyword : (FAMILIES[keyword] ?? keyword);
  }

  clear(family: string): void {
    if (family === 'BOUNDARY') for (const ledger of Object.values(this.#fixed)) ledger.clear();
    if (family === 'CLOAD') this.#nodal.elasticity.clear();
    if (family === 'CFLUX' || (family === 'CLOAD' && !this.#isAbaqus)) this.#nodal.heat.clear();
    if (family === 'TEMPERATURE') this.temperatures.clear();
    this.#spread.delete(family);
  }

  read(card: Card): void {
    const { keyword } = card;
    for (const rows = new Rows(card); rows.next();) {
      if (keyword === 'BOUNDARY') this.#readSupport(rows);
      else if (keyword === 'CLOAD' || keyword === 'CFLUX') this.#readNodalLoad(rows);
      else if (keyword === 'TEMPERATURE' || keyword === 'INITIALCONDITIONS') {
        rows.atMost(2);
        this.temperatures.put(this.#targets.nodes(rows), 0, [rows.number(1, 0)]);
      } else this.#readSpreadLoad(rows);
    }
  }

  /** Ends a step, and gives what acts in each physics. */
  close(): Record<Physics, Pick<LoadStep, 'fixed' | 'nodalLoads' | 'faceLoads' | 'bodyLoads'>> {
    const families = [...this.#spread.values()];
    const bodyLoads = families.flatMap(({ body }) => body.close());
    const faceLoads = families.flatMap(({ faces }) =>
      Array.from(faces, ([kind, ledger]): FaceLoad => {
        const { members, values } = ledger.close();
        return { kind, faces: members, values };
      }),
    );
    const atNodes = (ledger: Ledger): AtNodes => {
      const { members, axes, values } = ledger.close();
      return { nodes: members, axes, values };
    };
    const acting = (physics: Physics) => {
      const acts = ({ kind }: { kind: string }) => OF_HEAT.includes(kind) === (physics === 'heat');
      return {
        fixed: atNodes(this.#fixed[physics]),
        nodalLoads: atNodes(this.#nodal[physics]),
        faceLoads: faceLoads.filter(acts),
        bodyLoads: bodyLoads.filter(acts),
      };
    };
    return { elasticity: acting('elasticity'), heat: acting('heat') };
  }

  #readSupport(rows: Rows): void {
    const [nodes, dimension] = [this.#targets.nodes(rows), dimensionOf(this.#mesh)];
    const named = rows.isNumber(1) ? undefined : NAMED_SUPPORTS[keyOf(rows.text(1))];
    rows.atMost(named ? 2 : 4);
    if (named) {
      for (const axis of named) if (axis < dimension) this.#fixed.elasticity.put(nodes, axis, [0]);
      return;
    }
    const first = rows.id(1);
    const [last, value] = [rows.number(2, first), rows.number(3, 0)];
    const isKnown = (freedom: number) => freedom <= 6 || freedom === 11;
    if (!isKnown(first) || !isKnown(last) || last < first || !Number.isInteger(last))
      throw rows.fault('give a rising range of degrees of freedom from 1 to 6, or 11');
    for (let freedom = first; freedom <= last; freedom++) {
      if (isTemperature(freedom)) this.#fixed.heat.put(nodes, 0, [value]);
      else if (freedom <= dimension) this.#fixed.elasticity.put(nodes, freedom - 1, [value]);
      // A range may run on past the freedoms that the elements have.
      else if (value !== 0 && first > dimension) throw lacking(rows, freedom);
    }
  }

  #readNodalLoad(rows: Rows): void {
    rows.atMost(3);
    const isHeat = rows.card.keyword === 'CFLUX';
    const [freedom, value] = [isHeat ? rows.number(1, 0) : rows.id(1), rows.number(2, 0)];
    const nodes = value === 0 ? this.#targets.nodes(rows) : this.#targets.loadedNodes(rows);
    if (isHeat && isTemperature(freedom)) this.#nodal.heat.put(nodes, 0, [value]);
    else if (!isHeat && freedom >= 1 && freedom <= dimensionOf(this.#mesh))
      this.#nodal.elasticity.put(nodes, freedom - 1, [value]);
    else if (value !== 0) throw lacking(rows, freedom);
  }

  #readSpreadLoad(rows: Rows): void {
    const { card } = rows;
    const labels = LABELS[FAMILIES[card.keyword] ?? card.keyword];
    const [, label, side] = /^([A-Z]+)(\d?)$/.exec(keyOf(rows.text(1))) ?? [];
    const kind = labels[label];
    if (!kind) {
      throw rows.fault(
        `load type "${rows.shown(1)}" on ${card.title} is not supported. Supported: ${Object.keys(labels).join(', ')}`,
      );
    }
    const family = this.familyOf(card);
    const spread = this.#spread.get(family) ?? {
      faces: new Map<FaceLoad['kind'], Ledger>(),
      body: new BodyLoads(this.#mesh, this.#targets, this.#isAbaqus),
    };
    this.#spread.set(family, spread);
    if (kind === 'gravity' || kind === 'spin' || kind === 'source')
      return spread.body.read(kind, rows);

    rows.atMost({ pressure: 3, flux: 3, film: 4, traction: 6 }[kind]);
    const size = rows.number(2, 0);
    let values = kind === 'film' ? [size, rows.number(3)] : [size];
    if (kind === 'traction') values = direction(rows, rows.vector(3)).map((share) => size * share);
    const ledger =
      spread.faces.get(kind) ??
      new Ledger(FACES * this.#mesh.elementIds.length, 1, kind === 'film' ? 'replaces' : 'adds');
    spread.faces.set(kind, ledger);
    ledger.put(this.#targets.faces(rows, side ? Number(side) : undefined), 0, values);
  }
}

function lacking(rows: Rows, freedom: number): Error {
  return rows.fault(
    `${rows.card.title} on degree of freedom ${freedom} is not supported: these elements do not have it`,
  );
}
