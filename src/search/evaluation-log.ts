import type { Outcome } from '../evaluation/outcome.js';
import { Kind } from '../records/evaluations.js';
import type { EvaluationsEvent } from '../records/events.js';
import { cut } from '../space/cut.js';
import { restoreFields, saveFields } from '../space/fields.js';
import {
  LONG_RUN,
  LONG_RUN_RECORDED_BYTES,
  MAX_RECORDED,
  MAX_RECORDED_BITS,
  MAX_RECORDED_BYTES,
} from '../space/limits.js';
import type { Point } from '../space/objectives.js';
import type { Population } from '../space/population.js';

const CAUSE_LENGTH = 200;

/** The ones in each byte. */
const ONES = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll('0', '').length);
/** `writeCount` takes at most this many bytes for a number up to `MAX_BITS`. */
const COUNT_BYTES = 3;

interface OpenRecord {
  kinds: number[];
  values: number[];
  others: number[];
  causes: string[];
}

const emptyRecord = (): OpenRecord => ({ kinds: [], values: [], others: [], causes: [] });

/** Gathers a run's first evaluations, in the form that `recordedEvaluations` reads. */
export class EvaluationLog {
  private count = 0;
  private bytes = 0;
  /** The last string, eight bits a byte. */
  private readonly previous: Uint8Array;
  readonly #most: number;
  /** The bits in which a string differs from the last, likewise. */
  readonly #mask: Uint8Array;
  /** The record that `add` fills. The first `#used` bytes of `#strings` belong to it. */
  private open = emptyRecord();
  private due: EvaluationsEvent[] = [];
  readonly #strings: Uint8Array;
  #used = 0;

  constructor(bits: number) {
    const size = Math.ceil(bits / 8);
    const longest = COUNT_BYTES * (size + 1);
    this.previous = new Uint8Array(size);
    this.#mask = new Uint8Array(size);
    this.#most = Math.min(MAX_RECORDED, Math.floor(MAX_RECORDED_BITS / bits));
    this.#strings = new Uint8Array(Math.min(this.#most * longest, MAX_RECORDED_BYTES + longest));
  }

  /** The number of the evaluation that it takes next; 0 once it is full. */
  get next(): number {
    return this.count < this.#most && this.bytes < MAX_RECORDED_BYTES ? this.count + 1 : 0;
  }

  /** `objectives` has the values of all, where there are several. */
  add(population: Population, index: number, outcome: Outcome, objectives?: Point): void {
    const { kinds, values, others, causes } = this.open;
    if (typeof outcome === 'number') kinds.push(Kind.fitness);
    else if (outcome.failure === undefined) kinds.push(Kind.violation);
    else {
      kinds.push(Kind.failed);
      // A cause that is cut short could end in half a secret, which would not be masked.
      causes.push(cut(outcome.failure, CAUSE_LENGTH));
    }
    values.push(typeof outcome === 'number' ? outcome : outcome.violation);
    if (objectives) others.push(...objectives.slice(1));
    const before = this.#used;
    this.writeChanges(this.findChanges(population, index));
    const wasInFirstPart = this.bytes < LONG_RUN_RECORDED_BYTES;
    this.bytes += this.#used - before;
    this.count++;
    if (wasInFirstPart && this.bytes >= LONG_RUN_RECORDED_BYTES) this.closeRecord();
  }

  /**
   * The records that are due in a run that has made `evaluations`. Call it before saving.
   * While the run `mayGrowLong`, those that a long run would not keep are held back, so what is logged never depends on
   * when this is called.
   */
  take(evaluations: number, mayGrowLong = false): EvaluationsEvent[] {
    const isPastFirstPart = this.bytes >= LONG_RUN_RECORDED_BYTES;
    if (isPastFirstPart && evaluations >= LONG_RUN) {
      this.clearRecord();
      this.bytes = MAX_RECORDED_BYTES;
    } else if (!isPastFirstPart || !mayGrowLong) this.closeRecord();
    return this.due.splice(0);
  }

  save(): unknown {
    return { ...saveFields(this), strings: this.#strings.slice(0, this.#used) };
  }

  restore(saved: unknown): void {
    const { strings = [], ...fields } = saved as { strings?: Uint8Array };
    restoreFields(this, fields);
    this.#strings.set(strings);
    this.#used = strings.length;
  }

  private closeRecord(): void {
    const { kinds, values, others, causes } = this.open;
    if (kinds.length === 0) return;
    this.due.push({
      type: 'evaluations',
      first: this.count - kinds.length + 1,
      ...(causes.length > 0 && { causes }),
      kinds: new Uint8Array(kinds),
      values: new Float64Array(values),
      ...(others.length > 0 && { others: new Float64Array(others) }),
      strings: this.#strings.slice(0, this.#used),
    });
    this.clearRecord();
  }

  private clearRecord(): void {
    this.open = emptyRecord();
    this.#used = 0;
  }

  /** Fills the mask, and makes this string the previous one. Returns how many bits differ. */
  private findChanges(population: Population, index: number): number {
    const { previous } = this;
    const mask = this.#mask;
    population.pack(index * population.stride, population.bits, mask);
    let count = 0;
    for (let i = 0; i < mask.length; i++) {
      const byte = mask[i];
      count += ONES[(mask[i] = byte ^ previous[i])];
      previous[i] = byte;
    }
    return count;
  }

  private writeChanges(count: number): void {
    const mask = this.#mask;
    if (count >= mask.length) {
      this.writeCount(0);
      this.#strings.set(mask, this.#used);
      this.#used += mask.length;
      return;
    }
    this.writeCount(count + 1);
    for (let i = 0, last = 0; i < mask.length; i++) {
      for (let left = mask[i]; left !== 0; left &= left - 1) {
        const bit = 8 * i + 31 - Math.clz32(left & -left);
        this.writeCount(bit - last);
        last = bit;
      }
    }
  }

  /** Seven binary digits a byte, lowest first; the highest bit of a byte says that more follow. */
  private writeCount(count: number): void {
    for (; count >= 128; count >>= 7) this.#strings[this.#used++] = 128 | (count & 127);
    this.#strings[this.#used++] = count;
  }
}
