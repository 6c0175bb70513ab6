// The scores of a few fixed strings. Shards that never meet can be compared by them, with no code to run.
import { fillInitial } from '../../algorithms/algorithm.js';
import type { ResolvedOptions } from '../../algorithms/options.js';
import { resolveOptions } from '../../algorithms/resolve-options.js';
import { createEvaluator } from '../../evaluation/evaluator.js';
import { objectivesOf, outcomeOf, sameScore } from '../../evaluation/outcome.js';
import { formatNumber } from '../../format/wording.js';
import type { CheckedProblem } from '../../problem/problem.js';
import type { Witness } from '../../records/sweep.js';
import { Search } from '../../search/search.js';
import { formatBits } from '../../space/bits.js';
import { costSign } from '../../space/goal.js';
import { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import { quote } from '../../space/usage-error.js';
import { criticalT, Moments } from '../../statistics/estimates.js';
import { meanOf } from '../../statistics/intervals.js';

/** Strings drawn for each size. If none is feasible, a search finds one more. */
const DRAWN_WITNESSES = 3;
const SEED = 1;
const NOISY_CALLS = 12;
const FEASIBLE_SEARCH_EVALUATIONS = 20_000;
/** The chance that noise alone makes one string seem to score differently. */
const FALSE_ALARMS = 1e-6;

/** Collects the witnesses of one size. A string on which the code fails is left out: the trials will show that failure. */
export async function collectWitnesses(
  take: (number: number) => Promise<{ witness?: Witness }>,
): Promise<Witness[]> {
  const taken: Witness[] = [];
  const needsFeasible = (): boolean => taken.length > 0 && taken.every(({ fitness }) => fitness.length === 0);
  for (let number = 0; number < DRAWN_WITNESSES + Number(needsFeasible()); number++) {
    const { witness } = await take(number);
    // A few bits may give one string twice, with other random numbers.
    if (witness && !taken.some(({ bits }) => bits === witness.bits)) taken.push(witness);
  }
  return taken;
}

/** Scores the witness with this number. Undefined if the search for a feasible one fails. Rejects with the user's error. */
export async function takeWitness(
  problem: CheckedProblem,
  options: ResolvedOptions,
  number: number,
  seed = SEED,
): Promise<Witness | undefined> {
  const string =
    number < DRAWN_WITNESSES
      ? draw(problem, options, new Random(seed, number))
      : await findFeasible(problem, options);
  if (!string) return undefined;
  const witness: Witness = { bits: formatBits(string), fitness: [], violation: [] };
  const { fitness, violation } = witness;
  const byObjective = problem.objectives?.map(({ name }): [string, number[]] => [name, []]) ?? [];
  if (problem.objectives) witness.objectives = Object.fromEntries(byObjective);
  while (violation.length < ([...scoresOf(witness).values()].some(varies) ? NOISY_CALLS : 2)) {
    // Every call gets the same `Math.random`, so only noise from elsewhere needs statistics.
    const evaluate = createEvaluator(problem, seed, undefined, true);
    const result = await evaluate(new Population(string, problem.bits), 0, number + 1);
    const outcome = outcomeOf(result);
    if (typeof outcome === 'number') fitness.push(outcome);
    objectivesOf(result)?.forEach((value, k) => byObjective[k][1].push(value));
    // How far a feasible string is from its limits counts too, since a new limit may leave every witness feasible.
    const slack =
      typeof result === 'number' ? 0 : (result.amounts ?? []).reduce((sum, each) => sum + each, 0);
    violation.push(typeof outcome === 'number' ? slack : outcome.violation);
  }
  return witness;
}

/** Like a search's first strings, so that the code meets nothing that its trials would not. */
function draw({ bits }: CheckedProblem, { initial }: ResolvedOptions, random: Random): Uint8Array {
  const probabilities = new Float64Array(bits);
  fillInitial(probabilities, initial);
  return Uint8Array.from(probabilities, (chance) => Number(random.uniform() < chance));
}

/** Infeasible strings say nothing about `fitness`. */
async function findFeasible(
  problem: CheckedProblem,
  options: ResolvedOptions,
): Promise<Uint8Array | undefined> {
  const { initial, maxSeconds } = options;
  const maxEvaluations = Math.min(options.maxEvaluations, FEASIBLE_SEARCH_EVALUATIONS);
  // Any feasible string meets this target. `fitness` is needed only where it gives the violation.
  const target = costSign(problem.goal) * Infinity;
  const sought = problem.violation
    ? { ...problem, fitness: () => 0, batchFitness: undefined, objectives: undefined }
    : problem;
  const settings = resolveOptions({ initial, maxSeconds, maxEvaluations, seed: SEED }, sought);
  const search = new Search(
    { ...sought, target: sought.objectives ? undefined : target, noisy: false },
    settings,
  );
  // Several objectives can have no target.
  search.onGeneration = () => {
    if (search.tally.bestFitness !== null) search.stopReason ??= 'stopped';
  };
  await search.advance();
  return search.tally.bestFitness === null ? undefined : search.tally.bestBits;
}

/** Says how a string that is in both lists scores differently, if one does. */
export function findDisagreement(stored: readonly Witness[], others: readonly Witness[]): string | undefined {
  const byBits = new Map(others.map((other) => [subjectOfWitness(other), other]));
  for (const witness of stored) {
    const other = byBits.get(subjectOfWitness(witness));
    if (!other) continue;
    const [before, now] = [witness, other].map(scoresOf);
    const key = [...before.keys()].find((each) => differ(before.get(each) ?? [], now.get(each) ?? []));
    if (!key) continue;
    const [was, is] = [before, now].map((scores) => formatNumber(meanOf(scores.get(key) ?? []) ?? NaN));
    return inProblem(witness.problem, `a string whose ${key} was ${was} has ${is} instead`);
  }
  return undefined;
}

function scoresOf({ violation, fitness, objectives }: Witness): Map<string, number[]> {
  return new Map(Object.entries({ violation, ...(objectives ?? { fitness }) }));
}

export function subjectOfWitness({ problem = '', bits }: Witness): string {
  return `${problem} ${bits}`;
}

export function inProblem(problem: string | undefined, difference: string): string {
  return problem === undefined ? difference : `in ${quote(problem)}, ${difference}`;
}

function varies(values: number[]): boolean {
  return values.some((value) => !sameScore(value, values[0]));
}

/** Exactly for values that repeat, and otherwise by a two-sample t test. */
function differ(first: number[], second: number[]): boolean {
  if (first.length === 0 || second.length === 0) return false;
  if (!varies(first) && !varies(second)) return !sameScore(first[0], second[0]);
  const moments = new Moments(2);
  [first, second].forEach((values, side) => values.forEach((value) => moments.add(side, value)));
  const deviation = Math.max(moments.deviation(0) || 0, moments.deviation(1) || 0);
  const error = deviation * Math.sqrt(1 / first.length + 1 / second.length);
  const allowed = criticalT(FALSE_ALARMS, first.length + second.length - 2) * error;
  return Math.abs(moments.means[0] - moments.means[1]) > allowed;
}
