/** A fault in what the user gave. Its message says what is wrong and what fixes it. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
