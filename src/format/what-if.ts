// How an edited solution compares with the answer.
import type { SolutionScore } from '../analysis/reports.js';
import { costSign, type Goal } from '../space/goal.js';
import { describeRules } from './rules.js';
import { formatNumber } from './wording.js';

const GAP_DIGITS = 4;
/** A difference beyond these is rounding. */
const SURE_DIGITS = 12;

/** Under noise it gives the difference, and calls neither the better. */
export function compareWithAnswer(
  edited: SolutionScore,
  answer: SolutionScore,
  { goal, noisy }: { goal: Goal; noisy: boolean },
): { text: string; isPromising: boolean } {
  const rules = describeRules(edited);
  const say = (text: string, isPromising: boolean): ReturnType<typeof compareWithAnswer> => ({
    text: rules ? `${text}. ${rules}.` : `${text}.`,
    isPromising,
  });
  if (edited.fitness === null) {
    const isNearer = edited.violation < answer.violation;
    const nearer = isNearer ? ', less than the nearest miss' : '';
    return say(`Infeasible: violation ${formatNumber(edited.violation)}${nearer}`, isNearer);
  }
  const fitness = `Fitness ${formatNumber(edited.fitness)}`;
  if (answer.fitness === null) return say(`${fitness}, and feasible`, true);
  if (formatNumber(edited.fitness, SURE_DIGITS) === formatNumber(answer.fitness, SURE_DIGITS))
    return say(`${fitness}, the same as the answer`, false);
  const change = edited.fitness - answer.fitness;
  const gap = formatNumber(Math.abs(change), GAP_DIGITS);
  const isBetter = costSign(goal) * change < 0;
  return say(
    noisy
      ? `${fitness} in one noisy call, ${gap} ${change > 0 ? 'above' : 'below'} the answer’s mean`
      : `${fitness}, ${isBetter ? 'better' : 'worse'} than the answer by ${gap}`,
    isBetter,
  );
}
