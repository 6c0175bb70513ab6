import type { SkippedCall } from '../records/events.js';
import { formatBits } from '../space/bits.js';
import { MAX_TOP_BITS } from '../space/limits.js';

const MOST_KEPT = 20;

/** The calls that failed under `onFailure: 'skip'`. */
export class SkippedCalls {
  count = 0;
  /** The first few. A checkpoint holds them beside its state, where secrets in them are masked. */
  first: SkippedCall[] = [];

  add(evaluation: number, message: string, input: Uint8Array): void {
    this.count++;
    if (this.first.length < Math.min(MOST_KEPT, MAX_TOP_BITS / input.length))
      this.first.push({ evaluation, message, input: formatBits(input) });
  }

  save(): number {
    return this.count;
  }

  restore(count: number): void {
    this.count = count;
  }
}
