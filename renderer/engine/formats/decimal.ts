// Decimal digits to the nearest f64, with no string made. The work is done in pairs of f64s.

const MAX_POWER = 270;
export const EXACT_POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Each power of ten as its nearest f64 and the remainder, worked out when it is first needed. */
const powers = new Float64Array(2 * (2 * MAX_POWER + 1));

/**
 * (head × 10^tailDigits + tail) × 10^power, correctly rounded, for a head of nine digits at most. It gives NaN where it cannot be sure:
 * for more than 24 digits, at the ends of the range, and next to halfway between two f64s.
 */
export function decimalValue(
  head: number,
  tail: number,
  tailDigits: number,
  power: number,
): number {
  if (tailDigits === 0 && power === 0) return head;
  // Up to 15 digits, both operands are exact, so the one rounding is the right one.
  if (tailDigits <= 6 && power <= 0 && power >= -22)
    return (head * EXACT_POWERS[tailDigits] + tail) / EXACT_POWERS[-power];
  if (tailDigits > 15 || Math.abs(power) > MAX_POWER) return NaN;
  const shifted = head * EXACT_POWERS[tailDigits];
  const whole = shifted + tail;
  // Up to 18 digits, the shift is exact: 10⁹ has 21 significant bits, and the head 30.
  const lost = tailDigits <= 9 ? 0 : productError(head, EXACT_POWERS[tailDigits], shifted);
  const rest = lost + (tail - (whole - shifted));
  const at = 2 * (power + MAX_POWER);
  if (powers[at] === 0) workOut(power, at);
  const product = whole * powers[at];
  const error =
    productError(whole, powers[at], product) + (whole * powers[at + 1] + rest * powers[at]);
  const value = product + error;
  const left = error - (value - product);
  return value + left * 1.000001 === value ? value : NaN;
}

/** a × b − product, exactly (Dekker). */
function productError(a: number, b: number, product: number): number {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  const aLower = a - aUpper;
  const bLower = b - bUpper;
  return aUpper * bUpper - product + aUpper * bLower + aLower * bUpper + aLower * bLower;
}

function upperHalf(value: number): number {
  const scaled = 134217729 * value;
  return scaled - (scaled - value);
}

function workOut(power: number, at: number): void {
  // Times 2^shift, it is a whole number of about 120 bits or more.
  const shift = power < 0 ? 120 + Math.ceil(-power * Math.log2(10)) : 0;
  const ten = 10n ** BigInt(Math.abs(power));
  const scaled = power < 0 ? (1n << BigInt(shift)) / ten : ten;
  const nearest = Number(scaled);
  const unit = 1 / Number(1n << BigInt(shift));
  powers.set([nearest * unit, Number(scaled - BigInt(nearest)) * unit], at);
}
