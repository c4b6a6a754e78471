import type { Plain } from '../../workspace.ts';
import type { Batch } from './kernels.ts';
import { DIARY, LEDGER, PLACE, TRAIL } from './states.ts';

// In a bundle an import is read afresh at each use, which a loop feels.
const {
  longitude: LONGITUDE,
  latitude: LATITUDE,
  state: STATE,
  heading: HEADING,
  length: PLACES,
} = PLACE;
const ENTRIES = LEDGER.length;

/** One bird of a batch after another, as states.ts describes their values. */
export class Bird {
  seat = 0;
  longitude = 0;
  latitude = 0;
  state = 0;
  heading = 0;
  /** Its own part of the batch's ledger. */
  readonly ledger = new Float64Array(ENTRIES);
  readonly #arrays: Plain<Batch>;

  constructor(arrays: Plain<Batch>) {
    this.#arrays = arrays;
  }

  get number(): number {
    return this.#arrays.batch.first + this.seat;
  }

  stateAt(seat: number): number {
    return this.#arrays.places[PLACES * seat + STATE] | 0;
  }

  load(seat: number): void {
    const { places, ledger } = this.#arrays;
    this.seat = seat;
    this.longitude = places[PLACES * seat + LONGITUDE];
    this.latitude = places[PLACES * seat + LATITUDE];
    this.state = this.stateAt(seat);
    this.heading = places[PLACES * seat + HEADING];
    for (let i = 0; i < ENTRIES; i++) this.ledger[i] = ledger[ENTRIES * seat + i];
  }

  store(): void {
    const { places, ledger } = this.#arrays;
    const { seat } = this;
    places[PLACES * seat + LONGITUDE] = this.longitude;
    places[PLACES * seat + LATITUDE] = this.latitude;
    places[PLACES * seat + STATE] = this.state;
    places[PLACES * seat + HEADING] = this.heading;
    for (let i = 0; i < ENTRIES; i++) ledger[ENTRIES * seat + i] = this.ledger[i];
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
