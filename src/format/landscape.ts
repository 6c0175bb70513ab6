import type { Verdict } from '../analysis/probe/verdict.js';
import type { BitRole, ConstraintSummary, Dominance, LandscapeSummary } from '../analysis/reports.js';
import { countOf, formatCount } from './wording.js';

export const ROLE_PHRASES: Record<BitRole, string> = {
  one: 'pushed to 1',
  zero: 'pushed to 0',
  neutral: 'neutral',
  masked: 'masked by other bits',
  context: 'context-dependent',
  undecided: 'undecided',
};

export const VERDICT_PHRASES: Record<Verdict, string> = {
  selected: 'selected',
  drifted: 'drifted',
  wrongSide: 'on the wrong side',
};

const EXACT_PHRASES: Record<Dominance, string> = {
  one: '1 always wins',
  zero: '0 always wins',
  oneOrTie: '1 wins or ties',
  zeroOrTie: '0 wins or ties',
  neutral: 'never matters',
  oneOnAverage: '1 won on average',
  zeroOnAverage: '0 won on average',
  undecided: 'no effect seen above the noise',
  mixed: 'depends on the others',
  blocked: 'no flip stays feasible',
  unflipped: 'not examined',
};

const SAMPLED_PHRASES: Record<Dominance, string> = {
  ...EXACT_PHRASES,
  one: '1 won in the samples',
  zero: '0 won in the samples',
  oneOrTie: '1 won or tied in the samples',
  zeroOrTie: '0 won or tied in the samples',
  neutral: 'no effect in the samples',
  blocked: 'no sampled flip stayed feasible',
};

/** The words for a bit's effect on the fitness. Samples cannot show "always" or "never". */
export function dominancePhrases(exhaustive: boolean): Record<Dominance, string> {
  return exhaustive ? EXACT_PHRASES : SAMPLED_PHRASES;
}

/** Puts what a bit's 0 and 1 stand for into one of these phrases. */
export function withMeanings(phrase: string, meanings?: [string, string]): string {
  return phrase.replace(/^[01]/, (digit) => meanings?.[Number(digit)] ?? digit);
}

/** The words for a bit's effect on the violation. */
export function violationPhrases(exhaustive: boolean): Record<Dominance, string> {
  const [lowers, raises] = exhaustive
    ? ['1 can only lower it', '1 can only raise it']
    : ['1 only lowered it in the samples', '1 only raised it in the samples'];
  return {
    ...dominancePhrases(exhaustive),
    one: lowers,
    oneOrTie: lowers,
    zero: raises,
    zeroOrTie: raises,
    oneOnAverage: '1 lowered it on average',
    zeroOnAverage: '1 raised it on average',
  };
}

export const UNDECLARED_NOISE_NOTE =
  'The same input scored two different values, so the function is analysed as noisy.';

export function skippedCallsNote(firstFailure: string): string {
  return `Some calls failed. As in a run with onFailure 'skip', their inputs rank below every other: they count as infeasible, with an infinite violation. The first failure: ${firstFailure}`;
}

/** How a summary of variables was reached. */
export function describeVariableMethod({ exhaustive, contexts }: LandscapeSummary): string {
  return exhaustive
    ? `Every distinct solution was evaluated: ${formatCount(contexts)} in all.`
    : `Variables were changed one at a time in ${countOf(contexts, 'sampled solution')}; in others they may act differently. The optima are not known.`;
}

/** The verdict on linearity, as a heading. */
export function describeLinearity({
  linear,
  exhaustive,
  noisy,
  constraint,
  dominance,
  variables,
}: LandscapeSummary): string {
  const [one, change, parts] = variables ? ['solution', 'change', 'variables'] : ['string', 'flip', 'bits'];
  const where = constraint ? ` on feasible ${one}s` : '';
  if (constraint && constraint.leastViolation > 0) return `No feasible ${one} to judge the fitness by`;
  if (noisy && linear === null) return 'Noise hides whether it is linear';
  if (linear === null && exhaustive) return 'Too many values to test whether it is linear';
  if (linear === null)
    return `Too few ${constraint ? 'feasible ' : ''}${change}s to tell whether it is linear`;
  if (!linear) return `Not linear in the ${parts}${where}`;
  if (exhaustive) return `Linear${where}`;
  const changed = variables
    ? variables.some(({ fitness }) => fitness.changed)
    : dominance.some((kind) => !['neutral', 'blocked', 'unflipped'].includes(kind));
  return changed ? `Linear${where} as far as sampled` : `No sampled ${change} changed the fitness${where}`;
}

/** How common feasible strings are. */
export function describeFeasibility(
  { feasible, strings, leastViolation }: ConstraintSummary,
  exhaustive: boolean,
  format: (value: number) => string,
  noun = 'string',
): string {
  const least = `The smallest violation ${exhaustive ? 'is' : 'found is'} ${format(leastViolation)}.`;
  const share = `${feasible.toLocaleString('en-US')} of ${strings.toLocaleString('en-US')}`;
  if (exhaustive)
    return feasible > 0
      ? `${share} ${noun}s ${feasible === 1 ? 'is' : 'are'} feasible.`
      : `No ${noun} is feasible, so there is no optimum. ${least}`;
  const random = `${share} random ${noun}s ${feasible === 1 ? 'was' : 'were'} feasible.`;
  if (leastViolation > 0)
    return `${random} A search on the violation found none either, though some may exist. ${least}`;
  return feasible === 0 ? `${random} A search on the violation found some.` : random;
}

export const IGNORED_HOLD_NOTE = 'This is about the whole problem: what hold fixes in a run is free here.';

export function substitutionNote(algorithm: string): string {
  return `This is about the papers' rule, so pbil with its defaults stands in for ${algorithm}.`;
}
