// Reads the fronts of a run with several objectives.
import { formatBits } from '../space/bits.js';
import { unpackBits } from '../space/population.js';
import { originOf } from '../space/given.js';
import { balancedIndex, flipped, type Objective, valuesByName } from '../space/objectives.js';
import type { Best, CheckpointEvent, FrontSnapshot, StartEvent } from './events.js';

type Shape = Pick<StartEvent, 'bits' | 'objectives'>;

/** As a run's state has them. */
interface Fronts {
  fronts?: FrontSnapshot[];
  liveFront?: FrontSnapshot;
}

/** The latest front that is known of the run after that many evaluations. */
export function frontAt({ fronts = [], liveFront }: Fronts, at = Infinity): FrontSnapshot | undefined {
  return [...fronts, liveFront].findLast((front) => front && front.evaluations <= at);
}

/** The front that a checkpoint holds, if its run has several objectives. */
export function frontIn(checkpoint: CheckpointEvent): FrontSnapshot | undefined {
  const { evaluations, thinned, found, values, strings, samples, errors } = checkpoint;
  if (!found || !values || !strings) return undefined;
  return {
    evaluations,
    ...(thinned && { thinned }),
    found,
    values,
    strings,
    ...(samples && { samples, errors }),
  };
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

/** One member, shaped like a run's best. */
export function memberAt(front: FrontSnapshot, start: Shape, index: number): Best {
  const { found, samples, errors } = front;
  const objectives = start.objectives as Objective[];
  const [values, spreads] = [front.values, errors].map((all) =>
    all?.subarray(index * objectives.length, (index + 1) * objectives.length),
  ) as [Float64Array, Float64Array?];
  return {
    bits: formatBits(stringOf(front, start.bits, index)),
    fitness: values[0],
    objectives: valuesByName(objectives, values),
    ...originOf(found[index]),
    violation: 0,
    ...(samples && { samples: samples[index] }),
    ...(spreads?.every(Number.isFinite) && {
      standardError: spreads[0],
      standardErrors: valuesByName(objectives, spreads),
    }),
  };
}

export function membersOf(front: FrontSnapshot, start: Shape): Best[] {
  return Array.from(front.found, (_, index) => memberAt(front, start, index));
}

/** The member that a run gives as its best. Undefined if there is none. */
export function balancedOf(front: FrontSnapshot, start: Shape): Best | undefined {
  const costs = pointsOf(front).map((values) => flipped(start.objectives as Objective[], values));
  return costs.length > 0 ? memberAt(front, start, balancedIndex(costs)) : undefined;
}
