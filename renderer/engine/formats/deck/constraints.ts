import type { Analysis, Physics } from '../../mesh/analysis.ts';
import { cross, minus } from '../../mesh/vectors.ts';
import { integerList, numberList } from '../growing-list.ts';
import type { MeshDraft } from '../mesh-draft.ts';
import { required, valueOf } from './cards.ts';
import type { Body } from './geometry.ts';
import { DeckError, keyOf } from './place.ts';
import { Rows } from './rows.ts';
import { cardsNamed } from './scopes.ts';
import type { Names } from './sets.ts';
import type { Targets } from './targets.ts';

export const isTemperature = (freedom: number) => freedom === 0 || freedom === 11;

interface Term {
  nodes: ArrayLike<number>;
  freedom: number;
  value: number;
}

/** Their nodes are places in the draft. */
export function readEquations(names: Names, draft: MeshDraft): Analysis['equations'] {
  const { dimension } = draft;
  const [elasticity, heat] = (['elasticity', 'heat'] satisfies Physics[]).map((physics) => ({
    physics,
    starts: [0],
    nodes: integerList(),
    axes: integerList(),
    values: numberList(),
  }));
  for (const body of names.bodies) {
    for (const card of cardsNamed(body, 'EQUATION')) {
      for (const rows = new Rows(card); rows.next();) {
        const terms = termsOf(rows, names, body, draft);
        const into = isTemperature(terms[0].freedom) ? heat : elasticity;
        if (terms.some(({ freedom }) => isTemperature(freedom) !== (into === heat)))
          throw rows.fault('an equation between temperatures and displacements is not supported');
        // A plane mesh does not move along z.
        const live = terms.filter(({ freedom }) => into === heat || freedom <= dimension);
        for (let i = 0; i < terms[0].nodes.length && live.length > 0; i++) {
          for (const { nodes, freedom, value } of live) {
            into.nodes.push(nodes[nodes.length === 1 ? 0 : i]);
            into.axes.push(into === heat ? 0 : freedom - 1);
            into.values.push(value);
          }
          into.starts.push(into.nodes.length);
        }
      }
    }
  }
  return [elasticity, heat]
    .filter(({ nodes }) => nodes.length > 0)
    .map(({ physics, starts, nodes, axes, values }) => ({
      physics,
      starts: Uint32Array.from(starts),
      nodes: nodes.copy(),
      axes: axes.copy(),
      values: values.copy(),
    }));
}

/** A set gives an equation for each of its nodes. Other terms are then single nodes, or sets of the same size. */
function termsOf(rows: Rows, names: Names, body: Body, { nodeIds }: MeshDraft): Term[] {
  const count = rows.id(0);
  if (rows.count > 1 || count === 0)
    throw rows.fault('an equation starts with its number of terms');
  const terms: Term[] = [];
  while (terms.length < count) {
    if (!rows.next() || terms.length + rows.count / 3 > count)
      throw rows.fault(`the equation does not have its ${count} terms`);
    for (let field = 0; field < rows.count; field += 3) {
      const target = names.target(body, 'nodes', rows, field);
      let nodes =
        typeof target === 'number' ? Uint32Array.of(target) : names.nodes.membersOf(target);
      if (typeof target !== 'number' && !target.unsorted)
        nodes = nodes.toSorted((a, b) => nodeIds.values[a] - nodeIds.values[b]);
      if (nodes.length !== 1 && nodes.length !== (terms.at(0)?.nodes ?? nodes).length)
        throw rows.fault(
          `set ${rows.shown(field)} must have one node, or as many as the first term`,
        );
      const freedom = rows.id(field + 1);
      if (freedom > 3 && !isTemperature(freedom))
        throw rows.fault(`an equation on degree of freedom ${freedom} is not supported`);
      terms.push({ nodes, freedom, value: rows.number(field + 2) });
    }
  }
  return terms;
}

export function readFrames(names: Names, targets: Targets, rest: Body): Analysis['frames'] {
  return cardsNamed(rest, 'TRANSFORM').map((card) => {
    const nodes = targets.nodeSet(names.nodes.named(rest, required(card, 'NSET'), card));
    const rows = new Rows(card);
    if (!rows.next()) throw new DeckError(card, '*TRANSFORM has no axes');
    rows.atMost(6);
    const [a, b] = [rows.vector(0), rows.vector(3)];
    const isRound = keyOf(valueOf(card, 'TYPE') ?? '') === 'C';
    if (!(isRound ? minus(b, a) : cross(a, b)).some(Boolean))
      throw rows.fault('these two points do not fix the axes of the *TRANSFORM');
    return { kind: isRound ? 'cylindrical' : 'rectangular', a, b, nodes };
  });
}
