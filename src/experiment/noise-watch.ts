import type { Population } from '../engine/population.js';
import type { Scores } from '../engine/ranking.js';

const SLOTS = 1024;
/** Only generations this far apart are looked at, so that a long run pays almost nothing. */
const SPACING = 1.01;
/** Hashing costs as much as a search does, so past this many bits it takes one generation in `LEAST_STRIDE`. */
const FREE_BITS = 2_000_000;
const LEAST_STRIDE = 50;

/** Looks out for a string that scores two values, without any evaluation of its own. */
export class NoiseWatch {
  /** Empty until two costs of one string have been seen. */
  readonly costs: number[] = [];
  dueAt = 0;
  /** In pairs: a string's 53-bit hash, and its cost. */
  private readonly seen = new Float64Array(2 * SLOTS).fill(NaN);

  inspect(
    { bytes, bits, stride, size }: Population,
    { costs, violations }: Scores,
    evaluations: number,
  ): void {
    const pause = evaluations * bits > FREE_BITS ? LEAST_STRIDE * size : 0;
    this.dueAt = Math.max(SPACING * evaluations, evaluations + pause);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let j = 0; j < size; j++) {
      if (violations[j] > 0) continue;
      const hash = hashOf(view, j * stride, bits);
      const slot = 2 * (hash % SLOTS);
      if (this.seen[slot] === hash && this.seen[slot + 1] !== costs[j]) {
        this.costs.push(this.seen[slot + 1], costs[j]);
        this.dueAt = Infinity;
        return;
      }
      this.seen[slot] = hash;
      this.seen[slot + 1] = costs[j];
    }
  }
}

function hashOf(view: DataView, from: number, length: number): number {
  let a = 0x243f6a88;
  let b = 0x13198a2e;
  for (let at = from, end = from + length; at < end;) {
    const whole = at + 4 <= end;
    const word = whole ? view.getUint32(at, true) : view.getUint8(at);
    at += whole ? 4 : 1;
    a = Math.imul(a ^ word, 0x9e3779b1);
    b = Math.imul(b + word, 0x85ebca6b);
    a ^= a >>> 15;
    b ^= b >>> 13;
  }
  return (a >>> 11) * 2 ** 32 + (b >>> 0);
}
