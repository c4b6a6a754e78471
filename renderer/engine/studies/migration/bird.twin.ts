import type { Plain } from '../../workspace.ts';
import type { Batch } from './kernels.ts';
import { DIARY, LEDGER, PLACE, TRAIL } from './states.ts';

/** One bird of a batch after another, as states.ts describes their values. */
export class Bird {
  seat = 0;
  longitude = 0;
  latitude = 0;
  state = 0;
  heading = 0;
  /** Its own part of the batch's ledger. */
  readonly ledger = new Float64Array(LEDGER.length);
  readonly #arrays: Plain<Batch>;

  constructor(arrays: Plain<Batch>) {
    this.#arrays = arrays;
  }

  get number(): number {
    return this.#arrays.batch.first + this.seat;
  }

  load(seat: number): void {
    const { places, ledger } = this.#arrays;
    this.seat = seat;
    this.longitude = places[PLACE.length * seat + PLACE.longitude];
    this.latitude = places[PLACE.length * seat + PLACE.latitude];
    this.state = places[PLACE.length * seat + PLACE.state] | 0;
    this.heading = places[PLACE.length * seat + PLACE.heading];
    for (let i = 0; i < LEDGER.length; i++) this.ledger[i] = ledger[LEDGER.length * seat + i];
  }

  store(): void {
    const { places, ledger } = this.#arrays;
    const { seat } = this;
    places[PLACE.length * seat + PLACE.longitude] = this.longitude;
    places[PLACE.length * seat + PLACE.latitude] = this.latitude;
    places[PLACE.length * seat + PLACE.state] = this.state;
    places[PLACE.length * seat + PLACE.heading] = this.heading;
    for (let i = 0; i < LEDGER.length; i++) ledger[LEDGER.length * seat + i] = this.ledger[i];
  }

  markTrail(hour: number): void {
    const { trail, batch } = this.#arrays;
    if (this.seat >= batch.tracked) return;
    const at = (hour * batch.tracked + this.seat) * batch.entry;
    trail[at + TRAIL.longitude] = this.longitude;
    trail[at + TRAIL.latitude] = this.latitude;
    trail[at + TRAIL.state] = this.state + 1;
    if (batch.entry === DIARY.length)
      trail.set([this.heading, this.ledger[LEDGER.fuel]], at + DIARY.heading);
  }

  markDecision(
    hindrances: number,
    profit: number,
    rain: number,
    pressure: number,
    trend: number,
  ): void {
    const { trail, batch } = this.#arrays;
    if (this.seat >= batch.tracked || batch.entry !== DIARY.length) return;
    const at = (this.ledger[LEDGER.hour] * batch.tracked + this.seat) * batch.entry;
    trail.set([hindrances + 1, profit, rain, pressure, trend], at + DIARY.hindrances);
  }
}
