import { range } from 'd3-array';
import { Step, TermLearner } from '../../algorithms/methods/fitting/term-learner.js';
import type { Interactions } from '../../algorithms/model.js';
import { createScores } from '../../algorithms/ranking.js';
import type { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { InteractionsReport } from '../reports.js';
import { roundingOf } from '../rounding.js';
import { affordable, createUniformSampler } from '../sampling.js';
import type { Scorer } from '../scorer.js';
import { Landscape } from './landscape.js';

const MOST_BITS = 20_000;
const EVALUATIONS = { aBit: 250, most: 100_000 };
/** The fit must explain this many random strings in a row. A term of five bits escapes them once in 10⁷. */
const CHECKS = 500;

export type Found = Pick<InteractionsReport, 'outcome'> & { interactions?: Interactions };

/** Up to this many bits, all the strings of any variables are tried. The terms of wider variables are too large to learn. */
const VARIABLE_BITS = { exact: 12, each: 3 };

export async function interactionsOfValues(
  scorer: Scorer,
  space: SearchSpace,
  random: Random,
  budget: number,
): Promise<Found> {
  if (scorer.bits <= VARIABLE_BITS.exact) return exactInteractions(await Landscape.enumerate(scorer));
  const areNarrow = space.fields.every(({ members, bits }) => members || bits <= VARIABLE_BITS.each);
  return areNarrow ? measureInteractions(scorer, random, budget) : { outcome: 'variables' };
}

export function budgetOfInteractions(bits: number): number {
  return affordable(Math.min(EVALUATIONS.most, EVALUATIONS.aBit * bits), bits);
}

/** Learns the fitness as a sum of terms around a random string, as `auto` does around its best. */
export async function measureInteractions(scorer: Scorer, random: Random, budget: number): Promise<Found> {
  if (scorer.bits > MOST_BITS) return { outcome: 'large' };
  const x = createUniformSampler(scorer.bits, random)();
  const learner = new TermLearner(scorer.bits, 1, random);
  const scores = createScores(1);
  const found = (outcome: Found['outcome']): Found => {
    const interactions = learner.model.interactions(outcome === 'fitted');
    // A fit that stopped early shows the links that it found, but never that there are none.
    return outcome === 'fitted' || interactions?.pairs.length ? { outcome, interactions } : { outcome };
  };
  scorer.begin('Measuring interactions', budget);
  for (let explained = 0; explained < CHECKS;) {
    const asked = learner.ask().at(0);
    if (learner.step === Step.failed) return found('tangled');
    if (scorer.evaluations >= budget) return found('budget');
    const flips = asked ?? range(scorer.bits).filter(() => random.below(2) === 1);
    for (const bit of flips) x.bytes[bit] ^= 1;
    await scorer.score(x, scores);
    for (const bit of flips) x.bytes[bit] ^= 1;
    if (scores.violations[0] > 0 || !Number.isFinite(scores.costs[0])) return found('infeasible');
    if (asked) learner.tell(scores.costs);
    else if (learner.model.predicts(flips, scores.costs[0])) explained++;
    else {
      explained = 0;
      learner.reopen(flips);
    }
  }
  return found('fitted');
}

/** A pair's strength is the root mean square of the change that flipping one makes to the effect of the other. */
export function exactInteractions({ bits, scores }: Landscape): Found {
  const costs = scores.costs.map((cost, k) =>
    scores.violations[k] > 0 || !Number.isFinite(cost) ? NaN : cost,
  );
  const largest = costs.reduce((most, cost) => (Math.abs(cost) > most ? Math.abs(cost) : most), 0);
  const rounding = 2 * roundingOf(bits, largest, largest);
  const pairs: Interactions['pairs'] = [];
  let isMeasured = false;
  for (let j = 0; j < bits; j++)
    for (let i = 0; i < j; i++) {
      const strength = usualChange(costs, 1 << i, 1 << j, rounding, largest);
      isMeasured ||= !Number.isNaN(strength);
      if (strength > 0) pairs.push([i, j, strength]);
    }
  pairs.sort((a, b) => b[2] - a[2]);
  const isWhole = !costs.includes(NaN);
  if (!isWhole && !isMeasured) return { outcome: 'blocked' };
  const isIdle = (bit: number): boolean =>
    costs.every((cost, k) => Math.abs(cost - costs[k ^ (1 << bit)]) <= rounding);
  const idle = isWhole ? range(bits).filter(isIdle) : undefined;
  return { outcome: 'exact', interactions: { pairs, measured: true, isWhole, idle } };
}

/** Over the settings of the other bits in which all four costs are known, and NaN if there are none. `a` and `b` are masks. */
function usualChange(costs: Float64Array, a: number, b: number, rounding: number, scale: number): number {
  const both = a | b;
  let [sum, count] = [0, 0];
  for (let k = 0; k < costs.length; k = ((k | both) + 1) & ~both) {
    const change = Math.abs(costs[k | both] - costs[k | a] - (costs[k | b] - costs[k]));
    if (change > rounding) sum += (change / scale) * (change / scale);
    if (change >= 0) count++;
  }
  return scale * Math.sqrt(sum / count);
}
