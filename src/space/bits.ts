import { Population } from './population.js';

const SLAB_BYTES = 65_536;

/** A bit string, one byte a bit, that is yours to keep or change. */
export interface Bits extends Uint8Array<ArrayBuffer> {
  /** Returns an ordinary array, so that the results are not wrapped to bytes. */
  map<T>(callback: (bit: number, index: number, bits: this) => T, thisArgument?: unknown): T[];
  /** Never chosen; it keeps `Bits` assignable to `Uint8Array`. */
  map(callback: (bit: number, index: number, bits: this) => number): Uint8Array<ArrayBuffer>;
}

type Visitor<T> = (bit: number, index: number, bits: Uint8Array) => T;
type Reducer = (total: unknown, bit: number, index: number, bits: Uint8Array) => unknown;

// The overrides change what the inherited signatures promise, so the base class is typed without them.
const ByteArray = Uint8Array as new (buffer: ArrayBuffer, offset: number, length: number) => object;

/** A view onto a slab that is shared with other strings but never reused. */
const BitsView = class Bits extends ByteArray {
  // An explicit constructor avoids the spread of the default one, which costs a third of each call.
  // eslint-disable-next-line @typescript-eslint/no-useless-constructor
  constructor(buffer: ArrayBuffer, offset: number, length: number) {
    super(buffer, offset, length);
  }

  /** A copy of exactly these bits, so that `Buffer.from(x.buffer)` never sees the rest of the slab. */
  get buffer(): ArrayBuffer {
    return new Uint8Array(this as unknown as Uint8Array).buffer;
  }

  get byteOffset(): number {
    return 0;
  }

  map<T>(this: Uint8Array, callback: Visitor<T>, thisArgument?: unknown): T[] {
    const results = new Array<T>(this.length);
    for (let i = 0; i < results.length; i++) results[i] = callback.call(thisArgument, this[i], i, this);
    return results;
  }

  /** As inherited, but V8 inlines the callback only into a loop written in JavaScript. */
  reduce(this: Uint8Array, callback: Reducer, initial?: unknown): unknown {
    if (arguments.length < 2) return Reflect.apply(Uint8Array.prototype.reduce, this, [callback]);
    let total = initial;
    for (let i = 0; i < this.length; i++) total = callback(total, this[i], i, this);
    return total;
  }
};

/**
 * glibc gives freed memory back to the system once there is twice as much as the largest block that it has freed, up to 32 MB.
 * Each new slab would then be faulted in again. So after this many slabs, one such block is made, left untouched and dropped.
 */
const LARGE_BLOCK = { afterSlabs: 256, bytes: 31_000_000 };
let slabsMade = 0;

function createSlab(bytes: number): ArrayBuffer {
  if (++slabsMade === LARGE_BLOCK.afterSlabs) new ArrayBuffer(LARGE_BLOCK.bytes);
  return new ArrayBuffer(bytes);
}

/** Hands out copies of strings from slabs, far more cheaply than with one allocation each. */
export class BitsCopier {
  private buffer = new ArrayBuffer(0);
  private slab = new Uint8Array(0);
  private used = 0;
  /** The strings of a generation that were copied together, and where string 0 would lie beside them. */
  private batchEnd = 0;
  private batchOrigin = 0;

  constructor(private readonly bits: number) {}

  copy(string: Uint8Array): Bits {
    const offset = this.append(string);
    return new BitsView(this.buffer, offset, this.bits) as unknown as Bits;
  }

  /** Strings must be taken in order, and each later generation from its first: one call then copies many. */
  next(population: Population, index: number): Bits {
    if (index === 0 || index >= this.batchEnd) this.copyBatch(population, index);
    return new BitsView(
      this.buffer,
      this.batchOrigin + index * population.stride,
      this.bits,
    ) as unknown as Bits;
  }

  private copyBatch({ bytes, stride, size }: Population, first: number): void {
    if (bytes.length <= SLAB_BYTES) {
      this.batchEnd = size;
      this.batchOrigin = this.append(bytes);
      return;
    }
    this.batchEnd = Math.min(size, first + Math.ceil(SLAB_BYTES / stride));
    this.batchOrigin = -first * stride;
    // Unlike a new slab, a copy is not filled with zeros first.
    this.slab = new Uint8Array(bytes.subarray(first * stride, this.batchEnd * stride));
    this.buffer = this.slab.buffer;
    this.used = this.slab.length;
  }

  private append(bytes: Uint8Array): number {
    if (this.used + bytes.length > this.slab.length) {
      this.buffer = createSlab(bytes.length * Math.ceil(SLAB_BYTES / bytes.length));
      this.slab = new Uint8Array(this.buffer);
      this.used = 0;
    }
    this.slab.set(bytes, this.used);
    return (this.used += bytes.length) - bytes.length;
  }
}

const ZERO = '0'.charCodeAt(0);

/** "0110…", bit 0 first. */
export function formatBits(bits: Uint8Array): string {
  const digits = new Uint8Array(bits.length);
  for (let i = 0; i < digits.length; i++) digits[i] = ZERO + bits[i];
  return new TextDecoder().decode(digits);
}

/** The strings that these texts of zeros and ones spell. */
export function populationOf(texts: readonly string[], bits: number): Population {
  const bytes = new Uint8Array(texts.length * bits);
  texts.forEach((text, j) => {
    for (let i = 0; i < bits; i++) bytes[j * bits + i] = text.charCodeAt(i) - ZERO;
  });
  return new Population(bytes, bits);
}

/** The reverse of `formatBits`, for text that is known to be zeros and ones. */
export function bitsOfText(text: string): Uint8Array<ArrayBuffer> {
  const bits = new Uint8Array(text.length);
  for (let i = 0; i < bits.length; i++) bits[i] = text.charCodeAt(i) - ZERO;
  return bits;
}

/** Whether string i of `one` is string j of `other`. Eight bytes of 0 and 1 never make a NaN or a negative zero. */
export function isSame(one: Population, i: number, other: Population, j: number): boolean {
  const { bits, view } = one;
  const otherView = other.view;
  const from = i * one.stride;
  const otherFrom = j * other.stride;
  let at = 0;
  // V8 reloads both views in each round of a loop, so a round does much.
  for (; at + 32 <= bits; at += 32) {
    const a = from + at;
    const b = otherFrom + at;
    if (
      view.getFloat64(a, true) !== otherView.getFloat64(b, true) ||
      view.getFloat64(a + 8, true) !== otherView.getFloat64(b + 8, true) ||
      view.getFloat64(a + 16, true) !== otherView.getFloat64(b + 16, true) ||
      view.getFloat64(a + 24, true) !== otherView.getFloat64(b + 24, true)
    )
      return false;
  }
  for (; at + 4 <= bits; at += 4)
    if (view.getInt32(from + at, true) !== otherView.getInt32(otherFrom + at, true)) return false;
  for (; at < bits; at++) if (view.getUint8(from + at) !== otherView.getUint8(otherFrom + at)) return false;
  return true;
}

/** A 53-bit hash of a population's string. It packs 32 bits into a word before it mixes them. */
export function hashOfBits({ view, stride, bits }: Population, index: number): number {
  let a = 0x243f6a88;
  let b = 0x13198a2e;
  for (let at = index * stride, end = at + bits; at < end;) {
    let word = 0;
    if (at + 32 <= end) {
      word =
        view.getInt32(at, true) |
        (view.getInt32(at + 4, true) << 1) |
        (view.getInt32(at + 8, true) << 2) |
        (view.getInt32(at + 12, true) << 3);
      word |=
        (view.getInt32(at + 16, true) << 4) |
        (view.getInt32(at + 20, true) << 5) |
        (view.getInt32(at + 24, true) << 6) |
        (view.getInt32(at + 28, true) << 7);
      at += 32;
    } else {
      // The product gathers four bytes' bits in its top byte, the first highest.
      for (; at + 4 <= end; at += 4)
        word = (word << 4) | (Math.imul(view.getInt32(at, true), 0x08040201) >>> 24);
      while (at < end) word = (word << 1) | view.getUint8(at++);
    }
    a = Math.imul(a ^ word, 0x9e3779b1);
    b = Math.imul(b + word, 0x85ebca6b);
    a ^= a >>> 15;
    b ^= b >>> 13;
    b = (b + a) | 0;
  }
  return (a >>> 11) * 2 ** 32 + (b >>> 0);
}
