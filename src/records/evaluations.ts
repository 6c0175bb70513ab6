// The evaluations that a log records. A string is stored as the bits in which it differs from the one before it: as the
// gaps between them, or as a mask where that is shorter.
import type { EvaluationsEvent, StartEvent } from './events.js';

/** What an evaluation's number in `values` is. */
export const enum Kind {
  fitness,
  violation,
  failed,
}

type Shape = Pick<StartEvent, 'bits' | 'objectives'>;

interface Recorded {
  start: Shape;
  evaluations: readonly EvaluationsEvent[];
}

export interface RecordedEvaluation {
  /** Its number in the run, from 1. */
  evaluation: number;
  /** One byte a bit. The next evaluation overwrites it, so copy what you keep. */
  bits: Uint8Array;
  /** Null if it was infeasible or failed. */
  fitness: number | null;
  /** With several objectives, of a feasible solution: their values, in the order of the run's. The first is `fitness`. */
  objectives?: number[];
  /** 0 when feasible, and infinite for a failed call. */
  violation: number;
  /** Why the call failed. */
  failure?: string;
}

/** How many of the run's first evaluations are recorded. */
export function countRecorded({ evaluations }: Pick<Recorded, 'evaluations'>): number {
  const last = evaluations.at(-1);
  return last ? last.first + last.kinds.length - 1 : 0;
}

/** Every recorded evaluation, in order. */
export function* recordedEvaluations(state: Recorded): Generator<RecordedEvaluation> {
  const bits = new Uint8Array(state.start.bits);
  for (const record of state.evaluations) yield* evaluationsIn(record, bits, state.start);
}

/** Throws if the record's parts do not fit together. It builds no string, which would take most of the time to read a log. */
export function checkRecorded(record: EvaluationsEvent, shape: Shape): void {
  Array.from(evaluationsIn(record, new Uint8Array(), shape));
}

/** `bits` holds the string before the record's first, or only the start of that string. */
function* evaluationsIn(
  record: EvaluationsEvent,
  bits: Uint8Array,
  { bits: length, objectives }: Shape,
): Generator<RecordedEvaluation> {
  const { first, strings, kinds, values, others = [], causes = [] } = record;
  let othersAt = 0;
  let at = 0;
  let failed = 0;
  const readCount = (): number => {
    let count = 0;
    for (let scale = 1; at < strings.length; scale *= 128) {
      count += scale * (strings[at] & 127);
      if (strings[at++] < 128) return count;
    }
    throw new RangeError('its strings are cut short');
  };

  for (let j = 0; j < kinds.length; j++) {
    const header = readCount();
    if (header === 0) {
      for (let i = 0; i < bits.length; i++) bits[i] ^= (strings[at + (i >> 3)] >> (i & 7)) & 1;
      at += Math.ceil(length / 8);
    }
    for (let left = header - 1, bit = 0; left > 0; left--) {
      bit += readCount();
      if (bit < bits.length) bits[bit] ^= 1;
    }
    if (at > strings.length || j >= values.length) throw new RangeError('its evaluations are cut short');
    const evaluation = first + j;
    if (kinds[j] === Kind.fitness && objectives) {
      const all = objectives.map((_, k) => (k === 0 ? values[j] : others[othersAt++]));
      if (othersAt > others.length) throw new RangeError('its objectives are cut short');
      yield { evaluation, bits, fitness: values[j], objectives: all, violation: 0 };
    } else if (kinds[j] === Kind.fitness) yield { evaluation, bits, fitness: values[j], violation: 0 };
    else if (kinds[j] === Kind.violation) yield { evaluation, bits, fitness: null, violation: values[j] };
    else yield { evaluation, bits, fitness: null, violation: Infinity, failure: causes[failed++] ?? '' };
  }
}
