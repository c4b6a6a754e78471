import { listed } from '../../models/mesh-model.ts';
import { required, type Card } from './cards.ts';
import { DeckError, keyOf } from './place.ts';

/** Cards that share ids and names: an instance's with its part's, or else all the rest of the deck. */
export interface Scope {
  /** Empty for the rest of the deck. */
  name: string;
  /** The *INSTANCE, whose data moves and turns it. */
  placement?: Card;
  cards: Card[];
}

const OF_WHOLE_MODEL = /^(STEP|BOUNDARY|TRANSFORM|INITIALCONDITIONS|[CD]S?(LOAD|FLUX))$/;

/** The instances in order, and then the rest. */
export function scopesOf(cards: Card[]): Scope[] {
  const rest: Scope = { name: '', cards: [] };
  const parts = new Map<string, Scope>();
  const instances = new Map<string, Scope>();
  let open: { card: Card; scope: Scope } | undefined;
  for (const card of cards) {
    const { keyword, title } = card;
    const opens = keyword === 'PART' || keyword === 'INSTANCE';
    if (open && (opens || OF_WHOLE_MODEL.test(keyword)))
      throw new DeckError(card, `${title} must come after *END ${open.card.keyword}`);
    if (opens) {
      const [name, all] = [required(card, 'NAME'), keyword === 'PART' ? parts : instances];
      if (all.has(keyOf(name)))
        throw new DeckError(card, `${keyword.toLowerCase()} ${name} is defined twice`);
      const inherited = keyword === 'PART' ? [] : partOf(card, parts).cards;
      open = { card, scope: { name, placement: card, cards: [...inherited] } };
      all.set(keyOf(name), open.scope);
    } else if (keyword === 'ENDPART' || keyword === 'ENDINSTANCE') open = undefined;
    else (open?.scope ?? rest).cards.push(card);
  }
  if (open) throw new DeckError(open.card, `${open.card.title} has no *END ${open.card.keyword}`);
  const [lone] = parts.size === 1 && instances.size === 0 ? parts.values() : [undefined];
  // A part that was exported alone has no assembly.
  if (lone) return [{ name: '', cards: [...lone.cards, ...rest.cards] }];
  return [...instances.values(), rest];
}

export function cardsNamed({ cards }: Scope, ...keywords: string[]): Card[] {
  return cards.filter(({ keyword }) => keywords.includes(keyword));
}

/** "set SUPPORT is not defined. Defined sets: FIXED, LOAD" */
export function notDefined(noun: string, name: string, all: Iterable<{ name: string }>): string {
  const names = listed(Array.from(all, (each) => each.name));
  return `${noun} ${name} is not defined. ${names ? `Defined ${noun}s: ${names}` : `The deck has no ${noun}s`}`;
}

function partOf(card: Card, parts: Map<string, Scope>): Scope {
  const name = required(card, 'PART');
  const part = parts.get(keyOf(name));
  if (!part) throw new DeckError(card, notDefined('part', name, parts.values()));
  return part;
}
