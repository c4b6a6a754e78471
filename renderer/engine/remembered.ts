/** The same function, which works again only when an argument is another than last time. */
export function remembered<Arguments extends unknown[], Result>(
  work: (...given: Arguments) => Result,
): (...given: Arguments) => Result {
  let last: { given: Arguments; result: Result } | undefined;
  return (...given) => {
    if (!last?.given.every((value, index) => value === given[index]))
      last = { given, result: work(...given) };
    return last.result;
  };
}

/** Keeps what was made under the keys last asked for. A promise that fails is forgotten. */
export function recentlyMade<Key, Made>(most: number): (key: Key, make: () => Made) => Made {
  const recent = new Map<Key, Made>();
  return (key, make) => {
    let made = recent.get(key);
    if (made === undefined) {
      made = make();
      if (made instanceof Promise) made.catch(() => recent.delete(key));
    }
    recent.delete(key);
    recent.set(key, made);
    for (const oldest of recent.keys()) {
      if (recent.size <= most) break;
      recent.delete(oldest);
    }
    return made;
  };
}
