// How a run takes its `history`: as the answer so far, as evidence of noise, and as a lesson for its algorithm.
import { lessonOf } from '../algorithms/lesson.js';
import { beats, type Lesson } from '../algorithms/ranking.js';
import { createEvaluator } from '../evaluation/evaluator.js';
import { outcomeOf } from '../evaluation/outcome.js';
import type { Best } from '../records/events.js';
import { populationOf } from '../space/bits.js';
import { type GivenScore, originOf } from '../space/given.js';
import { TOP_SIZE } from '../space/limits.js';
import type { Archive } from '../algorithms/archive/archive.js';
import type { CheckedProblem } from '../problem/problem.js';
import type { Answer } from './answer.js';
import type { FrontAnswer } from './front-answer.js';
import type { NoiseWatch } from './noise-watch.js';

interface Run {
  problem: CheckedProblem;
  archive: Archive;
  answer: Answer;
  frontAnswer?: FrontAnswer;
  noiseWatch: NoiseWatch;
  sign: number;
}

/** The history, in which the problem's `violation` has judged each row that stated none. It never calls `fitness`. */
export async function withRulesChecked(
  problem: CheckedProblem,
  seed: number,
): Promise<readonly GivenScore[] | undefined> {
  const { history, violation, bits } = problem;
  if (!history || !violation) return history;
  const judge = createEvaluator({ ...problem, fitness: () => 0, objectives: undefined }, seed);
  const rows: GivenScore[] = [];
  for (const row of history) {
    const outcome = row.isUnchecked ? outcomeOf(await judge(populationOf([row.bits], bits), 0)) : 0;
    rows.push(typeof outcome === 'number' ? row : { bits: row.bits, violation: outcome.violation });
  }
  return rows;
}

/** Offers distinct solutions to the best, the ten best and the front. They are numbered up to −1, before any evaluation. */
export function offerGiven(
  { archive, answer, frontAnswer }: Pick<Run, 'archive' | 'answer' | 'frontAnswer'>,
  lesson: Lesson,
): void {
  const { population, costs, violations, points } = lesson;
  let best = -1;
  for (let j = 0; j < population.size; j++) {
    const [number, point] = [j - population.size, points?.[j]];
    if (point) frontAnswer?.offer(population, j, point, undefined, number);
    else if (violations[j] < Infinity) {
      if (beats(costs[j], violations[j], archive.best.cost, archive.best.violation)) best = j;
      archive.offerBest(population, j, costs[j], violations[j]);
      if (violations[j] === 0) archive.record(population, costs, j, j + 1, number);
    }
  }
  if (best >= 0) answer.acceptGiven(population, best, costs[best], violations[best]);
  frontAnswer?.showBalanced();
}

/** Two rows of one solution show noise as two evaluations would. `all` has a row for each solution. */
export function compareRepeats({ noiseWatch, problem }: Run, groups: GivenScore[][], all: Lesson): void {
  noiseWatch.noteScale(all.points);
  for (const rows of groups) {
    const scored = rows.filter(({ scores }) => scores);
    if (scored.length > 1) noiseWatch.compareGiven(lessonOf(scored, problem));
  }
}

/** The best feasible ones of distinct solutions, best first. */
export function bestGiven({ sign }: Run, rows: readonly GivenScore[]): Best[] {
  return rows
    .flatMap(({ bits, scores }) =>
      scores ? [{ bits, fitness: scores[0], violation: 0, ...originOf(0) }] : [],
    )
    .sort((a, b) => sign * (a.fitness - b.fitness) || 0)
    .slice(0, TOP_SIZE);
}
