/** Gives what `read` gave for a key, while that is among the last few asked for. A failure is not kept. */
export function recentReads<Value>(most: number) {
  const recent = new Map<string, Promise<Value>>();
  return (key: string, read: () => Promise<Value>): Promise<Value> => {
    let value = recent.get(key);
    if (!value) (value = read()).catch(() => recent.delete(key));
    recent.delete(key);
    recent.set(key, value);
    for (const oldest of recent.keys()) {
      if (recent.size <= most) break;
      recent.delete(oldest);
    }
    return value;
  };
}
