/** A fault in what the user gave. Its message says what is wrong and what fixes it. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A reader's complaint, as a sentence that starts with the file's name. Other errors pass unchanged. */
export function inFile(name: string, error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  return new InputError(
    `${name}${error.message.startsWith('line ') ? ',' : ':'} ${error.message}.`,
  );
}

/** Gives nothing where the input is refused. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
