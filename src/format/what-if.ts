// How an edited solution compares with the answer.
import type { SolutionScore } from '../analysis/reports.js';
import { costSign, type Goal } from '../space/goal.js';
import { flipped, type Objective, type Point } from '../space/objectives.js';
import { describeRules } from './rules.js';
import { countOf, formatNumber } from './wording.js';

const GAP_DIGITS = 4;
const VALUE_DIGITS = 6;
/** A difference beyond these is rounding. */
const SURE_DIGITS = 12;

interface Setting {
  goal: Goal;
  noisy: boolean;
  /** With several objectives: those, and the values of the front's members. */
  front?: { objectives: readonly Objective[]; points: readonly Point[]; thinned?: boolean };
}

/** Under noise it gives the difference, and calls neither the better. */
export function compareWithAnswer(
  edited: SolutionScore,
  answer: SolutionScore,
  { goal, noisy, front }: Setting,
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
  if (front) {
    const values = front.objectives.map((each) => describeChange(each, edited, answer, noisy)).join(', ');
    const { text, isNew } = placeOnFront(edited, front);
    return say(noisy ? `In one noisy call: ${values}` : `${values}. ${text}`, isNew);
  }
  const fitness = `Fitness ${formatNumber(edited.fitness)}`;
  if (answer.fitness === null) return say(`${fitness}, and feasible`, true);
  if (isSame(edited.fitness, answer.fitness)) return say(`${fitness}, the same as the answer`, false);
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

function isSame(a: number, b: number): boolean {
  return formatNumber(a, SURE_DIGITS) === formatNumber(b, SURE_DIGITS);
}

/** Such as "cost 412 (worse by 37)". */
function describeChange(
  { name, goal }: Objective,
  edited: SolutionScore,
  answer: SolutionScore,
  noisy: boolean,
): string {
  const [value, before] = [edited.objectives?.[name] ?? NaN, answer.objectives?.[name]];
  const text = `${name} ${formatNumber(value, VALUE_DIGITS)}`;
  if (before === undefined) return text;
  if (isSame(value, before)) return `${text} (the same)`;
  const gap = formatNumber(Math.abs(value - before), GAP_DIGITS);
  if (noisy) return `${text} (${gap} ${value > before ? 'above' : 'below'} the answer’s mean)`;
  return `${text} (${costSign(goal) * (value - before) < 0 ? 'better' : 'worse'} by ${gap})`;
}

function placeOnFront(
  edited: SolutionScore,
  { objectives, points, thinned }: NonNullable<Setting['front']>,
): { text: string; isNew: boolean } {
  const own = flipped(
    objectives,
    objectives.map(({ name }) => edited.objectives?.[name] ?? NaN),
  );
  const gaps = points.map((point) =>
    flipped(objectives, point).map((cost, k) => (isSame(cost, own[k]) ? 0 : own[k] - cost)),
  );
  const noWorse = gaps.filter((gap) => gap.every((each) => each <= 0)).length;
  const noBetter = gaps.filter((gap) => gap.every((each) => each >= 0)).length;
  if (gaps.some((gap) => gap.every((each) => each === 0)))
    return { text: 'It ties with a solution on the front', isNew: false };
  if (noBetter > 0)
    return { text: `It is beaten by ${countOf(noBetter, 'solution')} on the front`, isNew: false };
  const beats = noWorse > 0 ? `, and beats ${countOf(noWorse, 'solution')} on it` : '';
  // A solution that the thinning dropped may still beat it.
  return { text: `It would join the ${thinned ? 'thinned ' : ''}front${beats}`, isNew: true };
}
