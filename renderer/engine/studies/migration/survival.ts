/** Of the normal distribution, for an interval of 95%. */
const Z = 1.959963984540054;

export interface Survival {
  share: Float64Array;
  low: Float64Array;
  high: Float64Array;
}

/**
 * The share of birds alive at each hour, by Kaplan and Meier. One that has left the data counts only
 * until it left, and one that has arrived lives on. The interval is Wilson's, for Peto's effective
 * sample: the birds at risk over the share alive. Where none left, that is the whole flock.
 */
export function survivalOf(birds: number, deaths: Float64Array, leavings: Float64Array): Survival {
  const [share, low, high] = [0, 1, 2].map(() => new Float64Array(deaths.length));
  let [atRisk, alive, size] = [birds, 1, birds];
  deaths.forEach((died, hour) => {
    if (atRisk > 0) {
      size = atRisk / alive;
      alive *= 1 - died / atRisk;
    }
    atRisk -= died + leavings[hour];
    const middle = (alive + Z ** 2 / (2 * size)) / (1 + Z ** 2 / size);
    const reach = (Z * Math.sqrt(size * alive * (1 - alive) + Z ** 2 / 4)) / (size + Z ** 2);
    share[hour] = alive;
    low[hour] = alive > 0 ? middle - reach : 0;
    high[hour] = alive < 1 ? middle + reach : 1;
  });
  return { share, low, high };
}
