import type { Analysis, LoadStep, Physics, Temperatures } from '../../mesh/analysis.ts';
import { valueOf, type Card } from './cards.ts';
import { CONDITIONS, type Conditions } from './conditions.ts';
import { DeckError, keyOf, where } from './place.ts';

/** What each procedure solves, in turn. */
const PROCEDURES: Partial<Record<string, Physics[]>> = {
  STATIC: ['elasticity'],
  HEATTRANSFER: ['heat'],
  'COUPLEDTEMPERATURE-DISPLACEMENT': ['heat', 'elasticity'],
  'UNCOUPLEDTEMPERATURE-DISPLACEMENT': ['heat', 'elasticity'],
};
const OF_MODEL = /^(EQUATION|TRANSFORM|INITIALCONDITIONS|NODE|ELEMENT|MATERIAL|SOLIDSECTION)$/;

export function readSteps(
  cards: Card[],
  conditions: Conditions,
  notes: string[],
): Pick<Analysis, 'steps' | 'initialTemperatures'> {
  const [model, ...groups] = groupedBySteps(cards);
  for (const card of model)
    if (card.keyword === 'BOUNDARY' || card.keyword === 'INITIALCONDITIONS') conditions.read(card);
  const initialTemperatures = temperaturesIn(conditions);
  conditions.temperatures.clear();

  const steps: LoadStep[] = [];
  const noted = new Set<string>();
  const note = (card: Card, text: string) => {
    if (!noted.has(text)) notes.push(`${where(card)}: ${text}.`);
    noted.add(text);
  };
  let heatStep: number | undefined;
  groups.forEach(([step, ...own], index) => {
    if (step.parameters.has('PERTURBATION') && groups.length > 1)
      throw new DeckError(step, 'PERTURBATION on *STEP is not supported beside other steps');
    const procedures = own.filter(({ keyword }) => PROCEDURES[keyword]);
    if (procedures.length > 1)
      throw new DeckError(procedures[1], 'the step has a procedure already');
    if (procedures.length === 0) note(step, 'the step has no procedure, and is taken as *STATIC');
    const solved = PROCEDURES[procedures.at(0)?.keyword ?? 'STATIC'] ?? [];

    const renewed = new Map<string, boolean>();
    for (const card of own.filter(({ keyword }) => CONDITIONS.includes(keyword))) {
      if (card.keyword === 'TEMPERATURE' && solved.includes('heat'))
        throw new DeckError(card, '*TEMPERATURE is for a *STATIC step. Use *BOUNDARY here');
      const [family, isNew] = [
        conditions.familyOf(card),
        keyOf(valueOf(card, 'OP') ?? '') === 'NEW',
      ];
      if (!renewed.has(family)) {
        renewed.set(family, isNew);
        if (isNew) conditions.clear(family);
        if (isNew && family === 'TEMPERATURE') heatStep = undefined;
      } else if (isNew && !renewed.get(family))
        note(card, "OP=NEW counts only on a step's first card of its kind, as in CalculiX");
      conditions.read(card);
    }

    const acting = conditions.close();
    const name = valueOf(step, 'NAME') || `Step-${index + 1}`;
    for (const physics of solved) {
      if (physics === 'heat') {
        heatStep = steps.push({ name, physics, ...acting.heat }) - 1;
        conditions.temperatures.clear();
      } else {
        const temperatures = temperaturesIn(conditions);
        steps.push({ name, physics, ...acting.elasticity, heatStep, temperatures });
      }
    }
  });
  return { steps, initialTemperatures };
}

function temperaturesIn({ temperatures }: Conditions): Temperatures | undefined {
  const { members, values } = temperatures.close();
  return members.length > 0 ? { nodes: members, values } : undefined;
}

/** The cards before the first step, and then each step's, from its *STEP on. */
function groupedBySteps(cards: Card[]): Card[][] {
  const groups: Card[][] = [[]];
  let open: Card | undefined;
  for (const card of cards) {
    const { keyword, title } = card;
    const isEarly = groups.length === 1;
    if (keyword === 'STEP') {
      if (open) break;
      groups.push([(open = card)]);
    } else if (OF_MODEL.test(keyword) && !isEarly)
      throw new DeckError(card, `${title} must come before the first *STEP`);
    else if (!open && isOfStep(keyword) && !(isEarly && keyword === 'BOUNDARY'))
      throw new DeckError(card, `${title} must come between *STEP and *END STEP`);
    else if (keyword === 'ENDSTEP') open = undefined;
    else groups[groups.length - 1].push(card);
  }
  if (open) throw new DeckError(open, 'this *STEP has no *END STEP. The deck may be cut short');
  return groups;
}

function isOfStep(keyword: string): boolean {
  return keyword === 'ENDSTEP' || keyword in PROCEDURES || CONDITIONS.includes(keyword);
}
