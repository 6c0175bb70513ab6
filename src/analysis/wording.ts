import type { BitRole, Dominance } from './reports.js';
import type { Verdict } from './verdict.js';

export const ROLE_PHRASES: Record<BitRole, string> = {
  one: 'pushed to 1',
  zero: 'pushed to 0',
  neutral: 'neutral',
  context: 'context-dependent',
  undecided: 'undecided',
};

export const VERDICT_PHRASES: Record<Verdict, string> = {
  selected: 'selected',
  drifted: 'drifted',
  wrongSide: 'on the wrong side',
};

export const DOMINANCE_PHRASES: Record<Dominance, string> = {
  one: '1 always wins',
  zero: '0 always wins',
  oneOrTie: '1 wins or ties',
  zeroOrTie: '0 wins or ties',
  neutral: 'never matters',
  oneOnAverage: '1 wins on average',
  zeroOnAverage: '0 wins on average',
  undecided: 'hidden by noise',
  mixed: 'depends on the others',
  unflipped: 'not examined',
};

export function substitutionNote(algorithm: string): string {
  return `This is about the papers' rule, so pbil with its defaults stands in for ${algorithm}.`;
}
