export interface SavedPopulation {
  bits: number;
  stride: number;
  size: number;
  length: number;
  /** Eight bytes of the strings in each. */
  packed: Uint8Array;
}

/** Strings of one length, side by side in one array, so that a whole generation can be copied at once. */
export class Population {
  /** How many strings are in use. */
  size: number;
  #view?: DataView;

  constructor(
    readonly bytes: Uint8Array,
    readonly bits: number,
    /** From the start of one string to the next. */
    readonly stride = bits,
  ) {
    this.size = bytes.length / stride;
  }

  static from(saved: SavedPopulation): Population {
    const population = new Population(new Uint8Array(saved.length), saved.bits, saved.stride);
    population.restore(saved);
    return population;
  }

  static of(strings: readonly Uint8Array[], bits: number): Population {
    const bytes = new Uint8Array(strings.length * bits);
    strings.forEach((string, j) => bytes.set(string, j * bits));
    return new Population(bytes, bits);
  }

  get view(): DataView {
    return (this.#view ??= new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length));
  }

  save(): SavedPopulation {
    const { bytes, bits, stride, size } = this;
    const packed = new Uint8Array(Math.ceil(bytes.length / 8));
    this.pack(0, bytes.length, packed);
    return { bits, stride, size, length: bytes.length, packed };
  }

  restore({ size, packed }: SavedPopulation): void {
    this.size = size;
    unpackBits(packed, this.bytes);
  }

  /** Writes `count` of its bytes, from `from` on, as the bits of `packed`, lowest first. */
  pack(from: number, count: number, packed: Uint8Array): void {
    const { view } = this;
    const whole = count >> 3;
    for (let i = 0; i < whole; i++) {
      const eight = view.getInt32(from + 8 * i, true) | (view.getInt32(from + 8 * i + 4, true) << 4);
      // The product gathers bits 0 and 4 of each byte in its top byte.
      packed[i] = Math.imul(eight, 0x01020408) >>> 24;
    }
    let rest = 0;
    for (let bit = 8 * whole; bit < count; bit++) rest |= view.getUint8(from + bit) << (bit & 7);
    if (8 * whole < count) packed[whole] = rest;
  }

  /** Of the strings in use, with no gaps between them. */
  copy(): Population {
    return Population.of(
      Array.from({ length: this.size }, (_, j) => this.at(j)),
      this.bits,
    );
  }

  /** A view, not a copy. */
  at(index: number): Uint8Array {
    return this.bytes.subarray(index * this.stride, index * this.stride + this.bits);
  }
}

/** Fills `bits` from what `Population.pack` wrote, and returns them. */
export function unpackBits<Bytes extends Uint8Array>(packed: Uint8Array, bits: Bytes): Bytes {
  for (let i = 0; i < bits.length; i++) bits[i] = (packed[i >> 3] >> (i & 7)) & 1;
  return bits;
}
