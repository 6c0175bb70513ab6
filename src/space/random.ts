import { log, log1p } from './math.js';

const TWO_32 = 2 ** 32;

/** The sfc32 generator. A seed names the same stream in every release, which logs and sweeps rely on. */
export class Random {
  readonly state = new Int32Array(4);

  /** `seed` is a safe non-negative integer; each `stream` of a seed is independent of the others. */
  constructor(seed: number, stream = 0) {
    this.reseed(seed, stream);
  }

  reseed(seed: number, stream: number): void {
    const { state } = this;
    state[0] = stream;
    state[1] = seed % TWO_32;
    state[2] = Math.floor(seed / TWO_32);
    state[3] = 1;
    for (let round = 0; round < 20; round++) this.uint32();
  }

  uint32(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result >>> 0;
  }

  /** In [0, 1), with 53 random bits. */
  uniform(): number {
    return ((this.uint32() >>> 11) * TWO_32 + this.uint32()) / 2 ** 53;
  }

  /** An integer in [0, count). */
  below(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** The same at half the cost, for a `count` so far below 2³² that the bias does not matter. */
  pick(count: number): number {
    return ((this.uint32() / TWO_32) * count) | 0;
  }

  /** In place. */
  shuffle<T>(items: T[]): T[] {
    for (let k = 1; k < items.length; k++) {
      const place = this.pick(k + 1);
      const item = items[k];
      items[k] = items[place];
      items[place] = item;
    }
    return items;
  }

  /** 0 to count − 1 in a random order. */
  permutation(count: number): number[] {
    const items: number[] = [];
    while (items.length < count) items.push(items.length);
    return this.shuffle(items);
  }

  /** Standard normal, by Marsaglia's polar method. */
  normal(): number {
    for (;;) {
      const x = this.uint32() / 2 ** 31 - 1;
      const y = this.uint32() / 2 ** 31 - 1;
      const square = x * x + y * y;
      if (square > 0 && square < 1) return x * Math.sqrt((-2 * log(square)) / square);
    }
  }

  /** The failures before the next success, in trials that each succeed with `chance` in (0, 1]. */
  gap(chance: number): number {
    return Math.floor(log1p(-this.uniform()) / log1p(-chance));
  }
}

/** Short enough to read off a screen and type again. */
export function drawSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
