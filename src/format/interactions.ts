import type { InteractionsReport } from '../analysis/reports.js';
import type { Linkage } from '../records/events.js';
import type { RunState } from '../records/state.js';
import { type Units, unitsOf } from '../space/units.js';
import { countOf, formatCount, formatNumber } from './wording.js';

export const CORRELATED = { curvature: 'estimated from the curvature', gaussian: 'learnt in the Gaussian' };

/** Such as "20 independent groups of 5 bits; 30 bits have shown no effect". Undefined where nothing is known. */
export function describeLinkage(linkage: Linkage, { count, noun, labels = [] }: Units): string | undefined {
  const { groups, measured, isWhole, idle = [], pairs, pairCount } = linkage;
  if (linkage.correlated && pairs.length > 0) {
    const [i, j, correlation] = pairs[0];
    const rank = pairCount > 1 ? `, the strongest of ${formatCount(pairCount)} correlations` : '';
    return `${labels[j]} ${correlation < 0 ? 'falls' : 'rises'} as ${labels[i]} rises among good solutions: ${formatNumber(correlation, 3)}${rank}`;
  }
  if (!isWhole) {
    if (groups.length === 0) return undefined;
    const found = describeGroups(linkage, noun);
    return measured ? `Links found in ${found}; there may be more` : `Good solutions suggest ${found}`;
  }
  const alone = count - idle.length - groups.reduce((sum, { length }) => sum + length, 0);
  return [
    groups.length > 0 && describeGroups(linkage, noun),
    alone > 0 && `${countOf(alone, noun)} ${alone === 1 ? 'acts' : 'act'} alone`,
    idle.length > 0 && `${countOf(idle.length, noun)} ${idle.length === 1 ? 'has' : 'have'} shown no effect`,
  ]
    .filter(Boolean)
    .join('; ');
}

function describeGroups({ groups, pairCount, isWhole }: Linkage, noun: string): string {
  const [most, least] = [groups[0].length, groups[groups.length - 1].length];
  const size = `${least < most ? `${formatCount(least)} to ` : ''}${countOf(most, noun)}`;
  if (groups.length > 1)
    return `${countOf(groups.length, isWhole ? 'independent group' : 'group')} of ${size}`;
  return pairCount < (most * (most - 1)) / 2
    ? `1 connected web of ${size}, with ${countOf(pairCount, 'linked pair')}`
    : `1 group of ${size}`;
}

/** A run's sentence, with how and when it came to know. */
export function describeRunLinkage({ interactions: event, start }: RunState): string | undefined {
  const sentence = event && describeLinkage(event, unitsOf(start));
  if (!sentence) return undefined;
  const how = event.correlated ? CORRELATED[event.correlated] : event.measured ? 'measured' : 'inferred';
  return `${sentence} (${how} by evaluation ${formatCount(event.evaluations)})`;
}

/** An analysis's sentence, with how it was measured, or why it was not. */
export function describeMeasuredLinkage(report: InteractionsReport): string {
  const { linkage, units, outcome, evaluations, maxEvaluations } = report;
  const spent = `${countOf(evaluations, 'evaluation')} of at most ${formatCount(maxEvaluations)}`;
  const how = {
    exact: linkage?.isWhole
      ? 'exact, from every string'
      : 'only where all four settings of a pair are feasible, with a finite fitness',
    fitted: `measured in ${spent}`,
    budget: `stopped after ${spent}`,
    tangled: `stopped after ${spent}: the fitness does not look like a sum of terms over few bits`,
    infeasible: `stopped after ${spent}, at a string that is infeasible or has no finite fitness`,
    noisy: 'the function is noisy',
    variables: 'a variable has too many values',
    blocked: 'no pair is feasible, with a finite fitness, in all four of its settings',
    large: 'there are too many bits',
  }[outcome];
  return `${linkage ? (describeLinkage(linkage, units) ?? 'No link found') : 'Not measured'} (${how})`;
}

/** What a result holds of them. */
export interface InteractionFields {
  /** Two bits and how strongly they act together; the strongest first, up to 5,000. Empty where none is known. */
  interactions: Linkage['pairs'];
  /** The groups that all the pairs make, and how they are known. */
  linkage?: Omit<Linkage, 'pairs'> & { sentence?: string };
}

export function interactionFields(linkage?: Linkage, sentence?: string): InteractionFields {
  if (!linkage) return { interactions: [] };
  const { pairs, pairCount, groups, measured, isWhole, idle, correlated } = linkage;
  return {
    interactions: pairs,
    linkage: {
      pairCount,
      groups,
      measured,
      isWhole,
      ...(idle && { idle }),
      ...(correlated && { correlated }),
      ...(sentence && { sentence }),
    },
  };
}
