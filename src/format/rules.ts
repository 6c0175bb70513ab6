// What an answer's rules came to.
import type { Best } from '../records/events.js';
import { cut } from '../space/cut.js';
import { countOf, formatCount, formatNumber } from './wording.js';

const MOST_NAMED = 6;
const NAME_LENGTH = 60;
const DIGITS = 4;

type Rule = [name: string, amount: number];

/**
 * "Breaks 2 of 6 rules: cover by 3, rest by 1" or "All 2 rules hold: stress -0.001, mass -4". Undefined for a single amount.
 * It calls no rule tight, since an amount that is a count, or is cut off at 0, is 0 however much room there is.
 */
export function describeRules({ violations }: Pick<Best, 'violations'>): string | undefined {
  const rules = Array.isArray(violations)
    ? violations.map((amount, index): Rule => [`rule [${index}]`, amount])
    : Object.entries(violations ?? {});
  if (rules.length === 0) return undefined;
  const broken = rules.filter(([, amount]) => amount > 0);
  if (broken.length > 0)
    return `Breaks ${formatCount(broken.length)} of ${countOf(rules.length, 'rule')}: ${listRules(broken, ' by ')}`;
  const all =
    ['The rule holds', 'Both rules hold'][rules.length - 1] ?? `All ${countOf(rules.length, 'rule')} hold`;
  return rules.every(([, amount]) => amount === 0) ? all : `${all}: ${listRules(rules, ' at ')}`;
}

/** The greatest amounts first. */
function listRules(rules: Rule[], link: string): string {
  const named = rules
    .toSorted(([, first], [, second]) => second - first)
    .slice(0, MOST_NAMED)
    .map(
      ([name, amount]) => cut(name.replace(/\s+/g, ' '), NAME_LENGTH) + link + formatNumber(amount, DIGITS),
    );
  const more = rules.length - named.length;
  return named.join(', ') + (more > 0 ? `, and ${formatCount(more)} more` : '');
}
