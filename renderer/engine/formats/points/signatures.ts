const startsWith = (bytes: Uint8Array, mark: RegExp) =>
  mark.test(new TextDecoder().decode(bytes.subarray(0, 8)));

/** LAZ starts the same way. */
export const isLas = (start: Uint8Array) => startsWith(start, /^LASF/);
export const isPly = (start: Uint8Array) => startsWith(start, /^ply\s/i);
