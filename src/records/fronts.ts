// Reads the fronts of a run with several objectives.
import { formatBits, unpackBits } from '../space/bits.js';
import { type Objective, valuesByName } from '../space/objectives.js';
import type { Best, FrontSnapshot, StartEvent } from './events.js';
import type { RunState } from './state.js';

/** The latest front that is known of the run after that many evaluations. */
export function frontAt({ fronts = [], liveFront }: RunState, at = Infinity): FrontSnapshot | undefined {
  return [...fronts, liveFront].findLast((front) => front && front.evaluations <= at);
}

/** Each member's objectives, in the user's units. */
export function pointsOf({ values, found }: Pick<FrontSnapshot, 'values' | 'found'>): number[][] {
  const count = values.length / found.length;
  return Array.from(found, (_, index) => Array.from(values.subarray(index * count, (index + 1) * count)));
}

/** One member's string, a byte a bit. */
export function stringOf({ strings }: FrontSnapshot, bits: number, index: number): Uint8Array {
  const size = Math.ceil(bits / 8);
  return unpackBits(strings.subarray(index * size, (index + 1) * size), new Uint8Array(bits));
}

/** The members, each shaped like a run's best. */
export function membersOf(front: FrontSnapshot, start: Pick<StartEvent, 'bits' | 'objectives'>): Best[] {
  return pointsOf(front).map((values, index) => ({
    bits: formatBits(stringOf(front, start.bits, index)),
    fitness: values[0],
    objectives: valuesByName(start.objectives as Objective[], values),
    evaluation: front.found[index],
    violation: 0,
  }));
}
