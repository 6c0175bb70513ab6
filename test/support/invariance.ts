// Changes to a problem that should not matter, and the check that they do not.
import { median, quantile } from 'simple-statistics';
import { expect } from 'vitest';
import { flag, list, optimize, real } from '../../src/index.js';
import { Random } from '../../src/space/random.js';
import { generate } from './families.js';

const SEEDS = [1, 2, 3, 4, 5];
/** A change may cost as much as this many times fewer evaluations would. */
const SLOWDOWN = 4;
/** Costs this close, as a share of all that the search gained, count as equal. */
const CLOSE = 0.002;

/** Adds variables beside a problem's own. Bits become a list of flags. */
function widened({ bits, variables, cost, violation }, more, costOfMore: (values) => number = () => 0) {
  const own = bits ? ({ x }) => Uint8Array.from(x, Number) : (values) => values;
  return {
    variables: { ...(variables ?? { x: list(bits, flag()) }), ...more },
    cost: (values) => cost(own(values)) + costOfMore(values),
    violation: violation && ((values) => violation(own(values))),
  };
}

function rewired({ bits, cost, violation }, isInverted) {
  const random = new Random(bits);
  const order = random.permutation(bits);
  const inverted = order.map(() => (isInverted ? random.below(2) : 0));
  const own = (x) => x.map((_, bit) => x[order[bit]] ^ inverted[bit]);
  return { bits, cost: (x) => cost(own(x)), violation: violation && ((x) => violation(own(x))) };
}

/** Each gives the changed problem, or nothing where it does not apply. `seen` is what the search gets for a cost. */
export const CHANGES = {
  'more budget': (problem) => ({ ...problem, spare: 1.13 }),
  'no budget': (problem) => ({ ...problem, isOpenEnded: true }),
  'unused flags': (problem) => widened(problem, { verbose: flag(), colour2: flag() }),
  'an unused number': (problem) => widened(problem, { timeout: real(0, 60) }),
  'one more variable': (problem) => widened(problem, { fast: flag() }, ({ fast }) => Number(!fast)),
  'wider bounds': (_problem, family, instance) =>
    ['bowl', 'settings'].includes(family) && generate(family, instance, 3),
  'slight noise': (problem) => ({ ...problem, seen: (cost) => cost + 1e-7 * Math.random() }),
  rounding: (problem) => ({ ...problem, seen: (cost) => (100 + cost) * (1 + 1e-12 * Math.random()) }),
  'a cube root': (problem) => ({ ...problem, seen: Math.cbrt }),
  'a steep warp': (problem) => ({ ...problem, seen: (cost) => cost + cost ** 3 }),
  'shuffled bits': (problem) => problem.bits && rewired(problem, false),
  'inverted bits': (problem) => problem.bits && rewired(problem, true),
};

/** The true cost of the answer, and of the first feasible solution. A run with no budget is stopped instead. */
async function solve(problem, evaluations, seed) {
  const { bits, variables, cost, violation, seen = (value) => value, spare = 1, isOpenEnded } = problem;
  let first;
  const stop = new AbortController();
  let calls = 0;
  const counted = (x) => {
    if (++calls === evaluations && isOpenEnded) stop.abort();
    return violation?.(x) ?? 0;
  };
  let least = Infinity;
  const fitness = (x) => {
    const value = cost(x);
    first ??= value;
    if (calls <= evaluations) least = Math.min(least, value);
    return seen(value);
  };
  const { best } = await optimize(
    {
      ...(bits ? { bits } : { variables }),
      goal: 'minimize',
      fitness,
      violation: (violation || isOpenEnded) && counted,
    },
    { seed, ...(!isOpenEnded && { maxEvaluations: Math.ceil(spare * evaluations) }) },
    { signal: stop.signal },
  );
  if (isOpenEnded || best!.fitness === null) return { first, cost: least };
  return { first, cost: cost(best!.values ?? Uint8Array.from(best!.bits, Number)) };
}

async function overSeeds(problem, evaluations) {
  const runs: any[] = [];
  for (const seed of SEEDS) runs.push(await solve(problem, evaluations, seed));
  return runs;
}

const plainRuns = new Map();

/** The usual answer to the changed problem must be as good as three in four to the plain one on a quarter of the budget. */
export async function expectInvariance(family, instance, budget, change) {
  const problem = generate(family, instance);
  const key = `${family} ${instance} ${budget}`;
  if (!plainRuns.has(key)) plainRuns.set(key, await overSeeds(problem, Math.ceil(budget / SLOWDOWN)));
  const plain = plainRuns.get(key);
  const bar = quantile(
    plain.map(({ cost }) => Math.min(cost, Number.MAX_VALUE)),
    0.75,
  );
  const gained = Math.max(0, ...plain.map(({ first = 0 }) => first - bar));
  const changed = await overSeeds(CHANGES[change](problem, family, instance), budget);
  expect(median(changed.map(({ cost }) => Math.min(cost, Number.MAX_VALUE)))).toBeLessThanOrEqual(
    bar + CLOSE * Math.min(gained, 10 * bar + 0.05),
  );
}

export const changesOf = (family) =>
  Object.keys(CHANGES).filter((change) => CHANGES[change](generate(family, 0), family, 0));
