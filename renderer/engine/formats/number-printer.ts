const [MINUS, POINT, ZERO, LETTER_E] = [0x2d, 0x2e, 0x30, 0x65];
/** The most digits that one integer of 31 bits holds. */
const MOST_DIGITS = 9;
/** Room for any number. */
export const NUMBER_BYTES = 25;
const REACH = 290;
const POWERS = Float64Array.from({ length: 2 * REACH + 1 }, (_, i) => Number(`1e${i - REACH}`));

/** Writes plain ASCII at a place, and gives the place after it. */
export function printText(text: string, bytes: Uint8Array, at: number): number {
  for (let i = 0; i < text.length; i++) bytes[at + i] = text.charCodeAt(i);
  return at + text.length;
}

/**
 * Writes a number to some significant digits, or else with the fewest that read back as itself. Making
 * a string of each takes several times as long, so that is left for those that need many digits.
 */
export function printNumber(
  value: number,
  digits: number | undefined,
  bytes: Uint8Array,
  start: number,
): number {
  const size = Math.abs(value);
  if (!(size > 1e-280 && size < 1e280)) return printText(String(value), bytes, start);
  let count = digits ?? MOST_DIGITS;
  let power = Math.floor(Math.log10(size));
  const shift = count - 1 - power;
  let whole = Math.round(size * POWERS[REACH + shift]);
  // Up to 10²², a power of ten is exact, and so this quotient is what a reader would get.
  if (
    digits === undefined &&
    !(shift >= 0 && shift <= 22 && whole / POWERS[REACH + shift] === size)
  )
    return printText(String(value), bytes, start);
  if (whole >= POWERS[REACH + count]) [count, power] = [count + 1, power + 1];
  else if (whole < POWERS[REACH + count - 1]) [count, power] = [count - 1, power - 1];
  for (whole |= 0; whole % 10 === 0; count--) whole = (whole / 10) | 0;

  let at = start;
  if (value < 0) bytes[at++] = MINUS;
  const isPlain = power >= -6 && power < 21;
  const before = isPlain ? power + 1 : 1;
  // Places are counted from the first digit that counts.
  const [first, last] = [Math.min(0, before - 1), Math.max(count, before)];
  const end = at + last - first + Number(last > before);
  for (let place = last - 1, to = end; place >= first; place--) {
    const rest = place < count ? (whole / 10) | 0 : whole;
    bytes[--to] = place < count ? ZERO + whole - 10 * rest : ZERO;
    whole = rest;
    if (place === before) bytes[--to] = POINT;
  }
  if (isPlain) return end;
  bytes[end] = LETTER_E;
  return printText(String(power), bytes, end + 1);
}
