import { countOf, formatCount, formatNumber, listOf } from '../../src/format/wording.js';
import { pointsOf } from '../../src/records/fronts.js';
import type { Objective } from '../../src/space/objectives.js';
import { digitsToTellApart } from './digits.js';
import { indexIn, judgedBy, type Limits, meets, pointOf, type TradeOff } from './trade-off.js';

const MOST_DIGITS = 15;

export function boundOf({ goal }: Objective): string {
  return goal === 'maximize' ? 'at least' : 'at most';
}

export function formatObjective(value: number): string {
  return formatNumber(value, digitsToTellApart([value]));
}

/** Such as "cost at most 500". */
export function describeLimit(objective: Objective, limit: number): string {
  return `${objective.name} ${boundOf(objective)} ${formatNumber(limit, MOST_DIGITS)}`;
}

export function describeLimits(objectives: readonly Objective[], limits: Limits): string[] {
  return limits.flatMap((limit, k) => (limit === null ? [] : describeLimit(objectives[k], limit)));
}

/** Says why the answer is the answer. */
export function describeChoice({ objectives, latest, limits, answer, reason }: TradeOff): string {
  if (!latest || !answer) return '';
  const size = latest.found.length;
  const front = latest.thinned ? 'the thinned front' : 'the front';
  const all = `${countOf(size, 'solution')} on ${front}`;
  const list = (items: string[]): string => listOf(items, objectives.length);
  const wanted = list(describeLimits(objectives, limits));
  switch (reason) {
    case 'balanced':
      return size === 1 ? 'The only solution on the front.' : `The balanced one of ${all}.`;
    case 'nearest':
      return `Nothing on ${front} has ${wanted}. This comes nearest.`;
    case 'picked': {
      const outside = meets(objectives, pointOf(objectives, answer), limits)
        ? ''
        : ' It is outside your limits.';
      const isMember = indexIn(latest, answer) !== undefined;
      return `Your pick${isMember ? ` of ${countOf(size, 'solution')}` : `, which has since left ${front}`}.${outside}`;
    }
    case 'limited': {
      const left = pointsOf(latest).filter((point) => meets(objectives, point, limits)).length;
      if (left === 1) return `The only one of ${formatCount(size)} with ${wanted}.`;
      const judged = judgedBy(limits).map((k) => objectives[k].name);
      const among = `the ${formatCount(left)} with ${wanted}`;
      if (judged.length === objectives.length) return `The balanced one of ${among}.`;
      if (judged.length === 1) return `The best ${judged[0]} among ${among}.`;
      return `Balanced in ${judged.length === 2 ? list(judged) : 'the rest'} among ${among}.`;
    }
  }
}
