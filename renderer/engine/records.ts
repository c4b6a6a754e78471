export function mapValues<From, To>(
  record: Record<string, From>,
  map: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** Maps one value after another. */
export async function mapValuesInTurn<From, To>(
  record: Record<string, From>,
  map: (value: From, key: string) => Promise<To>,
): Promise<Record<string, To>> {
  const mapped: Record<string, To> = {};
  for (const [key, value] of Object.entries(record)) mapped[key] = await map(value, key);
  return mapped;
}
