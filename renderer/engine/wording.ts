const significant = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });
const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

/** A number for people to read: four significant digits, all the whole ones, or a power of ten. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size > 0 && (size < 1e-4 || size >= 1e15)) return value.toExponential(1).replace('+', '');
  return (size >= 1000 ? whole : significant).format(value);
}

/** For values of any size, as in a legend: always four significant digits, and never long. */
export function formatValue(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return '0';
  return size < 1e-3 || size >= 1e6
    ? value.toExponential(3).replace(/\.?0*e\+?/, 'e')
    : formatNumber(value);
}

export function formatSeconds(seconds: number): string {
  if (seconds < 0.01) return `${(seconds * 1000).toFixed(1)} ms`;
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  const rounded = Math.round(seconds);
  return rounded < 120 ? `${rounded} s` : `${Math.floor(rounded / 60)} min ${rounded % 60} s`;
}

export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "42%, about 3.0 s left", once there is enough to go on. */
export function formatProgress(fraction: number, elapsedSeconds: number): string {
  const percent = `${Math.floor(100 * fraction)}%`;
  if (fraction <= 0 || fraction >= 1 || elapsedSeconds < 0.5) return percent;
  const left = Math.max(1, (elapsedSeconds * (1 - fraction)) / fraction);
  return `${percent}, about ${formatSeconds(left)} left`;
}

export function formatCell(value: number | string | null): string {
  return typeof value === 'number' ? formatNumber(value) : (value ?? '–');
}
