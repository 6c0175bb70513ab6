import type { Best, UnreturnedCall } from '../records/events.js';
import { formatBits } from '../space/bits.js';
import { restoreFields, saveFields } from '../space/fields.js';
import { originOf } from '../space/given.js';
import type { Violations } from '../space/rules.js';

export const enum Slot {
  evaluations,
  generations,
  /** 0 until a string has been scored, and below 0 for one whose score was given. */
  bestEvaluation,
  bestFitness,
  bestViolation,
  /** 0 unless the best was re-measured. */
  bestSamples,
  bestError,
  /** The evaluation whose string `inputBits` holds. */
  inputEvaluation,
  count,
}

const MEMBERS = [undefined, 'draw', 'describe'] as const;

/**
 * A run's counts and its best string in one buffer. When that is shared memory, another thread can still
 * read them after the user's code has hung or crashed.
 */
export class Tally {
  readonly numbers: Float64Array;
  readonly bestBits: Uint8Array;
  /** Each rule's amount at the best. It is not in the buffer, and a checkpoint has it beside its state. */
  bestViolations?: Violations = undefined;
  /** Likewise, where there are several objectives. */
  bestObjectives?: Record<string, number> = undefined;
  bestErrors?: Record<string, number> = undefined;
  private readonly inputBits: Uint8Array;
  /** One byte: a place in `MEMBERS`. */
  private readonly called: Uint8Array;

  constructor(readonly buffer: ArrayBufferLike) {
    this.numbers = new Float64Array(buffer, 0, Slot.count);
    const bits = (buffer.byteLength - this.numbers.byteLength - 1) / 2;
    this.bestBits = new Uint8Array(buffer, this.numbers.byteLength, bits);
    this.inputBits = new Uint8Array(buffer, this.numbers.byteLength + bits, bits);
    this.called = new Uint8Array(buffer, buffer.byteLength - 1);
  }

  save(): unknown {
    return saveFields(this, ['numbers', 'bestBits']);
  }

  restore(saved: unknown): void {
    restoreFields(this, saved);
  }

  static bytesFor(bits: number): number {
    return 8 * Slot.count + 2 * bits + 1;
  }

  get evaluations(): number {
    return this.numbers[Slot.evaluations];
  }

  get generations(): number {
    return this.numbers[Slot.generations];
  }

  get bestEvaluation(): number {
    return this.numbers[Slot.bestEvaluation];
  }

  get isBestGiven(): boolean {
    return this.bestEvaluation < 0;
  }

  /** Null until a feasible string is found. */
  get bestFitness(): number | null {
    return this.bestEvaluation !== 0 && this.numbers[Slot.bestViolation] === 0
      ? this.numbers[Slot.bestFitness]
      : null;
  }

  /** The string of the latest evaluation, if it was shown. */
  get input(): string | undefined {
    return this.numbers[Slot.inputEvaluation] === this.evaluations ? formatBits(this.inputBits) : undefined;
  }

  /** The user's function that is being called on the best, outside any evaluation. */
  get member(): UnreturnedCall['member'] {
    return MEMBERS[this.called[0]];
  }

  set member(member: UnreturnedCall['member']) {
    this.called[0] = MEMBERS.indexOf(member);
  }

  /** Takes the string of the evaluation that is about to be counted. */
  showInput(string: Uint8Array): void {
    this.inputBits.set(string);
    this.numbers[Slot.inputEvaluation] = this.evaluations + 1;
  }

  best(): Best | null {
    if (this.bestEvaluation === 0) return null;
    const [samples, standardError] = this.numbers.subarray(Slot.bestSamples);
    return {
      bits: formatBits(this.bestBits),
      fitness: this.bestFitness,
      ...(this.bestObjectives && this.bestFitness !== null && { objectives: this.bestObjectives }),
      ...originOf(this.bestEvaluation),
      violation: this.numbers[Slot.bestViolation],
      ...(this.bestViolations && { violations: this.bestViolations }),
      ...(samples > 0 && { samples }),
      ...(Number.isFinite(standardError) && { standardError }),
      ...(this.bestErrors && this.bestFitness !== null && { standardErrors: this.bestErrors }),
    };
  }

  setBest(string: Uint8Array, fitness: number, violation: number, samples = 0, standardError = NaN): void {
    this.numbers[Slot.bestSamples] = samples;
    this.numbers[Slot.bestError] = standardError;
    if (this.bestViolations && !string.every((bit, i) => bit === this.bestBits[i]))
      this.bestViolations = undefined;
    this.bestBits.set(string);
    this.numbers[Slot.bestFitness] = fitness;
    this.numbers[Slot.bestViolation] = violation;
    this.numbers[Slot.bestEvaluation] = this.evaluations;
  }
}
