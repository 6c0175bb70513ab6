import { populationOf } from '../space/bits.js';
import type { GivenScore } from '../space/given.js';
import { costSign, type Goal } from '../space/goal.js';
import { flipped, type Objective } from '../space/objectives.js';
import type { CompleteAlgorithm } from './algorithm.js';
import type { Lesson } from './ranking.js';

export function lessonOf(
  rows: readonly GivenScore[],
  { bits, goal, objectives }: { bits: number; goal: Goal; objectives?: readonly Objective[] },
): Lesson {
  return {
    population: populationOf(
      rows.map((row) => row.bits),
      bits,
    ),
    costs: Float64Array.from(rows, ({ scores }) => (scores ? costSign(goal) * scores[0] : 0)),
    violations: Float64Array.from(rows, ({ violation }) => violation),
    points: objectives && rows.map(({ scores }) => scores && flipped(objectives, scores)),
  };
}

/** Before the first `ask`. An algorithm that has no model to learn with goes on from the best. */
export function teach(algorithm: CompleteAlgorithm, lesson: Lesson): void {
  if (algorithm.learn) algorithm.learn(lesson);
  else algorithm.adopt?.(lesson.population, lesson.costs, lesson.violations, lesson.points);
}
