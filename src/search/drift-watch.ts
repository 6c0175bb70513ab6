import { Pbil } from '../algorithms/pbil/pbil.js';
import { UserAlgorithm } from '../algorithms/user/user-algorithm.js';
import { valueSpaceOf } from '../algorithms/values/value-kernel.js';
import type { Trial } from '../records/sweep.js';
import { endsDigit, FIXED_WITHIN, ONE, ZERO } from '../statistics/drift.js';
import { medianOf } from '../statistics/intervals.js';
import type { Search } from './search.js';

/** A sweep's tables hold every trial's `ends` in memory. */
export const ENDS_UP_TO_BITS = 10_000;
/** Steps that should end exactly on the border can fall a rounding short. */
const ROUNDING = 1e-12;

/**
 * Follows when and where a new search's bits fix, and returns the function that gives its record once it has ended.
 * Undefined unless the probabilities are one unbroken model of free bits, which those of `auto` and the baselines are not.
 */
export function watchDrift(search: Search): (() => Pick<Trial, 'drift'>) | undefined {
  const { algorithm, problem, tally, options } = search;
  const hasModel =
    algorithm instanceof Pbil ||
    (algorithm instanceof UserAlgorithm && !algorithm.showsShares && !algorithm.holding);
  const low = (algorithm instanceof Pbil ? Number(options.margin) : 0) + FIXED_WITHIN + ROUNDING;
  if (!hasModel || low >= 0.5 || valueSpaceOf(problem.variables)) return undefined;

  const ends = new Ends(problem.bits, low);
  // The built-in rule's array is live, and asking for the whole model costs more than a look at a short string.
  const live = algorithm instanceof Pbil ? algorithm.model().probabilities : undefined;
  const look = (): void => ends.look(live ?? algorithm.model().probabilities, tally.evaluations);
  search.onGeneration = look;
  return () => {
    look();
    return { drift: ends.record(tally.bestBits) };
  };
}

/** For each bit: the end that it is at, if any, since when, and all that it has been at. */
class Ends {
  private readonly last: Uint8Array;
  private readonly visited: Uint8Array;
  private readonly since: Float64Array;

  constructor(
    bits: number,
    private readonly low: number,
  ) {
    this.last = new Uint8Array(bits);
    this.visited = new Uint8Array(bits);
    this.since = new Float64Array(bits);
  }

  look(probabilities: Float64Array, evaluations: number): void {
    const { last, visited, since, low } = this;
    const high = 1 - low;
    for (let bit = 0; bit < last.length; bit++) {
      const p = probabilities[bit];
      const end = (+(p <= low) * ZERO) | (+(p >= high) * ONE);
      if (end === last[bit]) continue;
      last[bit] = end;
      visited[bit] |= end;
      since[bit] = evaluations;
    }
  }

  record(best: Uint8Array): Trial['drift'] {
    const { last, visited, since } = this;
    const times = since.filter((_, bit) => last[bit] !== 0).sort();
    const fixedAt = { first: times[0], median: medianOf(times), last: times[times.length - 1] };
    const digits: number[] = [];
    if (last.length <= ENDS_UP_TO_BITS)
      for (let bit = 0; bit < last.length; bit++) digits.push(endsDigit(last[bit], visited[bit], best[bit]));
    return {
      fixed: times.length,
      ...(times.length > 0 && { fixedAt }),
      ...(digits.length > 0 && { ends: String.fromCharCode(...digits) }),
    };
  }
}
