import { cellOf } from '../../geography/lattice.ts';
import { METRES_PER_DEGREE, nearMeridian, RADIAN } from '../../geography/sphere.ts';
import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { nextDecision } from './almanac.twin.ts';
import { Bird } from './bird.twin.ts';
import { normal, PURPOSE, uniforms } from './chance.twin.ts';
import type { Flying } from './kernels.ts';
import { isWithin } from './regions.ts';
import { isMissing, Spot } from './sky.twin.ts';
import {
  FUEL_SLACK,
  hasEnded,
  HINDRANCE,
  isAloft,
  LEDGER,
  STATE,
  SURFACE,
  surfaceIn,
} from './states.ts';

/** Of latitude, in an hour at 1 m/s. */
const DEGREES_AN_HOUR = 3600 / METRES_PER_DEGREE;
const { hour: HOUR, since: SINCE, fuel: FUEL, over: OVER } = LEDGER;

/** Carries each bird on to an hour. */
export function fly(args: Plain<Flying>, part: Part): void {
  const flight = new Flight(args);
  const [first, end] = shareOf(part, args.batch.count);
  for (let seat = first; seat < end; seat++) flight.carry(seat);
}

/** For a wind (u, v) and a unit heading (east, north). */
export function windProfit(
  airspeed: number,
  u: number,
  v: number,
  east: number,
  north: number,
): number {
  const tailwind = u * east + v * north;
  return tailwind <= airspeed
    ? airspeed - Math.sqrt((airspeed * east - u) ** 2 + (airspeed * north - v) ** 2)
    : tailwind - Math.abs(u * north - v * east);
}

class Flight {
  readonly #world: Plain<Flying>;
  readonly #bird: Bird;
  readonly #here: Spot;
  readonly #halfway: Spot;
  readonly #tallies: Uint32Array;
  #ownCopy = 0;
  /** The share of each hour at which its passage is counted. */
  #phase = 0;
  /** The unit vector of its heading. */
  #east = 0;
  #north = 0;

  constructor(world: Plain<Flying>) {
    this.#world = world;
    this.#bird = new Bird(world);
    [this.#here, this.#halfway] = [new Spot(world), new Spot(world)];
    this.#tallies = world.tallies as unknown as Uint32Array;
  }

  carry(seat: number): void {
    const { stretch, tallying } = this.#world;
    const bird = this.#bird;
    if (hasEnded(bird.stateAt(seat))) return;
    bird.load(seat);
    this.#ownCopy = ((bird.number >>> 7) % tallying.copies) * tallying.copyLength;
    this.#phase = (Math.imul(bird.number, 2654435769) >>> 16) / 65536;
    this.#here.locate(bird.longitude, bird.latitude);
    if (isAloft(bird.state)) this.#setHeading(bird.heading);
    while (!hasEnded(bird.state) && bird.ledger[HOUR] < stretch.until) {
      if (!isAloft(bird.state)) this.#decide();
      else {
        if (this.#flyHour()) this.#review();
        else bird.state = STATE.left;
        if (!isAloft(bird.state)) this.#endFlight();
      }
    }
    if (!hasEnded(bird.state)) {
      if (this.#tallies[0] !== stretch.until) this.#tallies[0] = stretch.until;
      if (stretch.ending > 0) this.#close();
    }
    bird.store();
  }

  #tally(place: number, amount: number): void {
    Atomics.add(this.#tallies, this.#ownCopy + place, amount);
  }

  #setHeading(heading: number): void {
    this.#bird.heading = nearMeridian(heading, 180);
    this.#east = Math.sin(this.#bird.heading * RADIAN);
    this.#north = Math.cos(this.#bird.heading * RADIAN);
  }

  #endogenousHeading(): number {
    const { rules, tables, headingLattice } = this.#world;
    const { longitude, latitude } = this.#bird;
    const painted = headingLattice
      ? tables[4 * rules.headingRow + cellOf(headingLattice, longitude, latitude)]
      : -1;
    if (painted >= 0) return painted;
    if (rules.heading >= 0) return rules.heading;
    // The bearing of the great circle.
    const [from, to, apart] = [
      latitude * RADIAN,
      rules.aimLatitude * RADIAN,
      (rules.aimLongitude - longitude) * RADIAN,
    ];
    const north = Math.cos(from) * Math.sin(to) - Math.sin(from) * Math.cos(to) * Math.cos(apart);
    return Math.atan2(Math.cos(to) * Math.sin(apart), north) / RADIAN;
  }

  #drawHeading(): void {
    const { seed, headingSd } = this.#world.rules;
    const noise = normal(
      uniforms(seed, this.#bird.number, this.#bird.ledger[HOUR], PURPOSE.heading),
    );
    this.#setHeading(this.#endogenousHeading() + headingSd * noise);
  }

  /** The most profitable level that has a wind. The lowest wins a tie. */
  #bestLevel(east: number, north: number): number {
    const { sky, rules } = this.#world;
    const here = this.#here;
    let best = 0;
    for (let level = 0, most = -Infinity; sky.levels > 1 && level < sky.levels; level++) {
      here.sampleWind(level, this.#bird.ledger[HOUR]);
      const profit = windProfit(rules.airspeed, here.x, here.y, east, north);
      if (!here.isMissing && profit > most) [best, most] = [level, profit];
    }
    return best;
  }

  /** The least-squares slope through the pressures of this hour and those before it. */
  #pressureTrend(now: number): number {
    const hour = this.#bird.ledger[HOUR];
    const n = Math.min(this.#world.rules.trendHours, this.#world.almanac.lead + hour);
    let sum = 0;
    for (let ago = 1; ago <= n; ago++) {
      this.#here.sampleAir(hour - ago);
      if (isMissing(this.#here.y)) return Infinity;
      sum += (n / 2 - ago) * (this.#here.y - now);
    }
    return (12 * sum) / Math.max(1, n * (n + 1) * (n + 2));
  }

  #decide(): void {
    const { rules, sky, tallying } = this.#world;
    const [bird, here] = [this.#bird, this.#here];
    const { ledger } = bird;
    const hour = ledger[HOUR];
    this.#drawHeading();
    here.sampleWind(
      sky.windPlanes > sky.levels ? sky.levels : this.#bestLevel(this.#east, this.#north),
      hour,
    );
    const hasWind = here.inside && !here.isMissing;
    const profit = windProfit(rules.airspeed, here.x, here.y, this.#east, this.#north);
    if (sky.hasRain || sky.hasPressure) here.sampleAir(hour);
    const rain = sky.hasRain ? here.x : 0;
    const pressure = sky.hasPressure ? here.y : 0;
    const isLow = sky.hasPressure && pressure < rules.minPressure;
    const trend = isLow ? this.#pressureTrend(pressure) : 0;
    if (!hasWind || isMissing(rain) || isMissing(pressure) || isMissing(trend)) {
      this.#endStay(hour);
      bird.state = STATE.left;
      return bird.markTrail(hour);
    }
    const fuel = Math.min(rules.fuel, ledger[FUEL] + rules.refuelling * (hour - ledger[SINCE]));
    const hindrances =
      (profit < rules.minProfit ? HINDRANCE.wind : 0) |
      (sky.hasRain && rain >= rules.maxRain ? HINDRANCE.rain : 0) |
      (isLow && trend <= rules.minTrend ? HINDRANCE.pressure : 0) |
      (fuel + FUEL_SLACK < rules.departureFuel ? HINDRANCE.fuel : 0);
    bird.markDecision(hindrances, profit, rain, pressure, trend);
    if (hindrances !== 0) {
      bird.state = STATE.grounded;
      ledger[LEDGER.waits]++;
      bird.markTrail(hour);
      ledger[HOUR] = nextDecision(this.#world, bird.longitude, bird.latitude, hour + 12);
      return;
    }
    this.#endStay(hour);
    if (ledger[LEDGER.flights]++ === 0) ledger[LEDGER.departed] = hour;
    ledger[FUEL] = fuel;
    bird.state = STATE.night;
    this.#tally(tallying.flying + hour, 1);
  }

  /** The wait before the first flight is no stopover. */
  #endStay(hour: number): void {
    const { tallying, densityLattice } = this.#world;
    const { ledger, longitude, latitude } = this.#bird;
    if (ledger[LEDGER.flights] > 0) {
      ledger[LEDGER.stopoverHours] += hour - ledger[SINCE];
      this.#tally(
        tallying.stopover + cellOf(densityLattice, longitude, latitude),
        hour - ledger[SINCE],
      );
    }
    ledger[SINCE] = hour;
  }

  /**
   * Adds the bird's own velocity to the wind sampled at a spot. It turns into the crosswind by α:
   * sin α = −compensation · crosswind / airspeed, as far as it can.
   */
  #addAirVelocity(spot: Spot, east: number, north: number): void {
    const { airspeed, compensation } = this.#world.rules;
    const sine = Math.max(
      -1,
      Math.min(1, (-compensation * (spot.x * north - spot.y * east)) / airspeed),
    );
    const cosine = Math.sqrt(1 - sine * sine);
    spot.x += airspeed * (cosine * east + sine * north);
    spot.y += airspeed * (cosine * north - sine * east);
  }

  /** One step of the midpoint rule. It gives whether the bird is still in the data. */
  #flyHour(): boolean {
    const { rules, tallying, densityLattice } = this.#world;
    const [bird, here, halfway] = [this.#bird, this.#here, this.#halfway];
    const { ledger, longitude, latitude } = bird;
    const seeksCoast = bird.state === STATE.seeking && ledger[OVER] === SURFACE.sea;
    const east = seeksCoast ? rules.seaEast : this.#east;
    const north = seeksCoast ? rules.seaNorth : this.#north;
    const level = this.#bestLevel(east, north);
    here.sampleWind(level, ledger[HOUR]);
    if (here.isMissing) return false;
    this.#addAirVelocity(here, east, north);
    const middle = latitude + 0.5 * DEGREES_AN_HOUR * here.y;
    halfway.locate(
      here.onGlobe(longitude + (0.5 * DEGREES_AN_HOUR * here.x) / Math.cos(latitude * RADIAN)),
      middle,
    );
    halfway.sampleWind(level, ledger[HOUR] + 0.5);
    if (!halfway.inside || halfway.isMissing) return false;
    this.#addAirVelocity(halfway, east, north);
    const across = (DEGREES_AN_HOUR * halfway.x) / Math.cos(middle * RADIAN);
    const up = DEGREES_AN_HOUR * halfway.y;

    bird.markTrail(ledger[HOUR]++);
    const phase = this.#phase;
    this.#tally(
      tallying.passage +
        cellOf(densityLattice, here.onGlobe(longitude + phase * across), latitude + phase * up),
      1,
    );
    bird.longitude = here.onGlobe(longitude + across);
    bird.latitude = latitude + up;
    ledger[FUEL]--;
    ledger[LEDGER.flightHours]++;
    ledger[LEDGER.kilometres] += 3.6 * Math.sqrt(halfway.x ** 2 + halfway.y ** 2);
    here.locate(bird.longitude, bird.latitude);
    return here.inside;
  }

  /** What the bird does after an hour's flight. */
  #review(): void {
    const { rules, sky, surfaces, surfaceLattice } = this.#world;
    const bird = this.#bird;
    const { ledger } = bird;
    const below = surfaceIn(surfaces, cellOf(surfaceLattice, bird.longitude, bird.latitude));
    if (below !== SURFACE.land) ledger[LEDGER.waterHours]++;
    else if (ledger[OVER] !== SURFACE.land) ledger[LEDGER.crossings]++;
    ledger[OVER] = below;

    const flown = ledger[HOUR] - ledger[SINCE];
    const isSpent = ledger[FUEL] + FUEL_SLACK < 1;
    const isSeeking = flown >= rules.nightHours + rules.extensionHours;
    const isDue = flown === rules.nightHours || isSeeking;
    if (below === SURFACE.land) {
      if (isDue || isSpent) bird.state = STATE.grounded;
      else if (sky.hasRain && bird.state === STATE.night) {
        this.#here.sampleAir(ledger[HOUR]);
        if (isMissing(this.#here.x)) bird.state = STATE.left;
        else if (this.#here.x >= rules.maxRain) bird.state = STATE.grounded;
      }
    } else if (isSpent || flown >= rules.endurance) bird.state = STATE.dead;
    else if (isDue) {
      bird.state = isSeeking ? STATE.seeking : STATE.extension;
      if (flown === rules.nightHours) this.#drawHeading();
    }
  }

  #endFlight(): void {
    const { rules, goal, tallying } = this.#world;
    const bird = this.#bird;
    const { ledger, longitude, latitude } = bird;
    const hour = ledger[HOUR];
    this.#tally(tallying.flying + hour, -1);
    if (bird.state === STATE.grounded) {
      const isBeyond = rules.goalSide * (latitude - rules.goalLatitude) > 0;
      if (isBeyond || isWithin(goal, longitude, latitude)) bird.state = STATE.arrived;
      else if (rules.restHours > 0) bird.state = STATE.stopover;
    }
    bird.markTrail(hour);
    ledger[SINCE] = hour;
    if (!hasEnded(bird.state))
      ledger[HOUR] = nextDecision(this.#world, longitude, latitude, hour + 1 + rules.restHours);
  }

  #close(): void {
    const { until, ending } = this.#world.stretch;
    const bird = this.#bird;
    if (!isAloft(bird.state)) this.#endStay(until);
    bird.ledger[HOUR] = until;
    if (ending === 2) bird.state = STATE.left;
    bird.markTrail(until);
  }
}
