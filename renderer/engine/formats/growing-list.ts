/** A typed array whose length is not known beforehand. */
export class GrowingList<Values extends Uint32Array | Float64Array> {
  /** Beyond `length` it is spare room. */
  values: Values;
  length = 0;
  readonly #Kind: new (length: number) => Values;

  constructor(Kind: new (length: number) => Values) {
    this.#Kind = Kind;
    this.values = new Kind(8);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.#grow();
    this.values[this.length++] = value;
  }

  /** An array of its own, with no spare room. */
  copy(): Values {
    return this.values.slice(0, this.length) as Values;
  }

  #grow(): void {
    const grown = new this.#Kind(2 * this.length);
    grown.set(this.values);
    this.values = grown;
  }
}

export const integerList = () => new GrowingList<Uint32Array>(Uint32Array);
export const numberList = () => new GrowingList<Float64Array>(Float64Array);
