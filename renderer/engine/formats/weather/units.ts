import { DAY, HOUR } from '../../weather/time.ts';

const SECONDS = new Map([
  ...['s', 'sec', 'second'].map((name) => [name, 1] as const),
  ...['min', 'minute'].map((name) => [name, 60] as const),
  ...['h', 'hr', 'hour'].map((name) => [name, HOUR] as const),
  ...['d', 'day'].map((name) => [name, DAY] as const),
]);
const METRES = new Map([
  ...['m', 'meter', 'metre'].map((name) => [name, 1] as const),
  ...['km', 'kilometer', 'kilometre'].map((name) => [name, 1000] as const),
  ...['mm', 'millimeter', 'millimetre'].map((name) => [name, 0.001] as const),
  ...['in', 'inch', 'inche'].map((name) => [name, 0.0254] as const),
  ...['mi', 'mile'].map((name) => [name, 1609.344] as const),
  ['cm', 0.01],
  ['ft', 0.3048],
]);
const ALIASES: [RegExp, string][] = [
  [/^(kts?|kn|knots?)$/, '1852 m/h'],
  [/^mph$/, 'mi/h'],
  [/^(kph|kmh)$/, 'km/h'],
  [/^mps$/, 'm/s'],
  // A kilogram of water on a square metre lies a millimetre deep.
  [/^kg[ .]*(m-2|\/ *m2)/, 'mm '],
  [/ of water( equivalent)?/, ''],
];
const HECTOPASCALS: [RegExp, number][] = [
  [/^(pa|pascals?|n ?m-2|n\/m2)$/, 0.01],
  [/^(hpa|hectopascals?|mb|mbars?|millibars?)$/, 1],
  [/^(kpa|kilopascals?)$/, 10],
];

const plain = (units: string) =>
  units
    .toLowerCase()
    .replace(/\*\*|[\^(){}]/g, '')
    .replace(/⁻|−/g, '-')
    .normalize('NFKC')
    .replace(/[*·_]/g, ' ')
    .trim();

/** A length, and the time that it is per if there is one, in any of the ways that files write them. */
function lengthPerTime(units: string): { metres: number; seconds: number | null } | undefined {
  const text = ALIASES.reduce((own, [pattern, alias]) => own.replace(pattern, alias), plain(units));
  const match =
    /^(\d+ )?([a-z]+?)(?:[ .]*(?:\/|\bper\b) *(\d+)? *([a-z]+)|[ .]*(s|sec|second|min|h|hr|hour|d|day) ?-1)?$/.exec(
      text.trim(),
    );
  if (!match) return undefined;
  const known = (table: Map<string, number>, name: string) =>
    table.get(name) ?? (name.length > 2 ? table.get(name.replace(/s$/, '')) : undefined);
  const per = match.at(4) ?? match.at(5);
  const [metres, seconds] = [known(METRES, match[2]), per ? known(SECONDS, per) : null];
  if (metres === undefined || seconds === undefined) return undefined;
  return {
    metres: metres * Number(match.at(1) ?? 1),
    seconds: seconds && seconds * Number(match.at(3) ?? 1),
  };
}

export function metresPerSecondIn(units: string): number | undefined {
  const found = lengthPerTime(units);
  return found?.seconds ? found.metres / found.seconds : undefined;
}

export function hectopascalsIn(units: string): number | undefined {
  return HECTOPASCALS.find(([pattern]) => pattern.test(plain(units)))?.[1];
}

/** The factor that gives mm/h of a rate, or mm of an amount. */
export function rainIn(units: string): { factor: number; isRate: boolean } | undefined {
  const found = lengthPerTime(units);
  if (!found) return undefined;
  const { metres, seconds } = found;
  return { factor: 1000 * metres * (seconds ? HOUR / seconds : 1), isRate: seconds !== null };
}
