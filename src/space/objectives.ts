import { costSign, type Goal, parseGoal } from './goal.js';
import { checkNames, MAX_OBJECTIVES } from './limits.js';
import { isRecord, type Score, type Violation } from './rules.js';
import { quote, UsageError } from './usage-error.js';

/** One of the several things that a problem trades off. */
export interface Objective {
  name: string;
  goal: Goal;
}

/** One goal, or one for each objective by its name. Any text passes there, since `export const goal = { … }` widens its words to `string`. */
export type Goals = Goal | Readonly<Record<string, Goal | (string & {})>>;

/** What `fitness` returns under that goal. Where a rule is broken, the objectives may be missing. */
export type ScoreFor<G extends Goals> = G extends string
  ? Score
  : string extends keyof G
    ? { readonly [objective: string]: Violation | null | undefined }
    : | (Objectives<G> & { violation?: Violation })
      | (Partial<Objectives<G, number | null>> & { violation: Violation });

export type Objectives<G, Value = number> = { -readonly [Name in keyof G]: Value };

/** A value for each objective, in their order. As costs, lower is better in all. */
export type Point = readonly number[];

/** The worst objective decides which point is balanced, and this share of their sum breaks ties. */
const AUGMENTATION = 1e-3;

/** Undefined for the goal of a single objective. */
export function parseObjectives(goal: unknown): Objective[] | undefined {
  if (!isRecord(goal)) return undefined;
  const names = Object.keys(goal);
  if (names.length < 2 || names.length > MAX_OBJECTIVES) {
    const hint = names.length === 1 ? ` For one, write goal = ${quote(goal[names[0]])}.` : '';
    throw new UsageError(
      `goal must name from 2 to ${MAX_OBJECTIVES} objectives, not ${names.length}.${hint}`,
      'goal',
    );
  }
  if (names.includes('violation'))
    throw new UsageError(
      "An objective cannot be named 'violation', which is the name of the constraints.",
      'goal',
    );
  const unusable = names.find((name) => name === '' || name === '__proto__');
  if (unusable !== undefined)
    throw new UsageError(`An objective cannot be named ${quote(unusable)}.`, 'goal');
  checkNames(names, 'goal');
  return names.map((name) => ({ name, goal: parseGoal(goal[name], `The goal of ${quote(name)}`) }));
}

/** Turns values into costs, and back. */
export function flipped(objectives: readonly Objective[], point: ArrayLike<number>): number[] {
  return objectives.map(({ goal }, k) => costSign(goal) * point[k] + 0);
}

export function valuesByName(
  objectives: readonly Objective[],
  values: ArrayLike<number>,
): Record<string, number> {
  return Object.fromEntries(objectives.map(({ name }, k) => [name, values[k]]));
}

/** The least of each coordinate over one or more points, and how far the greatest lies above it. */
export function rangesOf(points: readonly Point[]): { least: number[]; widths: number[] } {
  const [least, most] = [[...points[0]], [...points[0]]];
  for (const point of points) {
    for (let k = 0; k < least.length; k++) {
      if (point[k] < least[k]) least[k] = point[k];
      else if (point[k] > most[k]) most[k] = point[k];
    }
  }
  return { least, widths: most.map((value, k) => value - least[k]) };
}

/** The index of the costs whose worst objective is nearest its best, as a share of its range among them. */
export function balancedIndex(costs: readonly Point[]): number {
  const { least, widths } = rangesOf(costs);
  let [best, bestScore] = [0, Infinity];
  costs.forEach((point, index) => {
    let worst = 0;
    let sum = 0;
    for (let k = 0; k < point.length; k++) {
      const share = (point[k] - least[k]) / widths[k] || 0;
      worst = Math.max(worst, share);
      sum += share;
    }
    if (worst + AUGMENTATION * sum < bestScore) [best, bestScore] = [index, worst + AUGMENTATION * sum];
  });
  return best;
}
