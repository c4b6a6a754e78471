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
