import type { Effect, VariableEffect } from '../analysis/reports.js';
import { isScalar } from '../space/variables.js';
import { countOf, formatCount, formatNumber } from './wording.js';

const MAX_SHOWN_VALUE = 60;

/** The headings and a row for each variable. Unless `exact`, the words claim only what was seen. */
export function effectTable(
  variables: VariableEffect[],
  exact: boolean,
): { columns: string[]; rows: string[][] } {
  const constrained = variables.some(({ violation }) => violation);
  const cellsOf = (variable: VariableEffect, effect: Effect): string[] => [
    describeEffect(effect, exact, variable.tried),
    describeSize(effect, exact || isScalar(variable)),
  ];
  return {
    columns: [
      'Variable',
      ...(constrained ? ['Fitness, where feasible', 'By how much', 'Violation'] : ['Effect']),
      'By how much',
    ],
    rows: variables.map((variable) => [
      variable.name,
      ...cellsOf(variable, variable.fitness),
      ...(constrained ? cellsOf(variable, variable.violation ?? variable.fitness) : []),
    ]),
  };
}

function describeEffect(
  { kind, best, worse, ties, changed = 0, compared = 0 }: Effect,
  exact: boolean,
  tried?: number,
): string {
  const [is, where] = exact ? ['is', ''] : ['was', ' in the samples'];
  const tied = ties ? ' or tied' : '';
  const among = tried ? ` of ${countOf(tried, 'value')}` : '';
  const share = `${formatCount(changed)} of ${formatCount(compared)}`;
  return {
    higher: `higher ${is} better${tied}${where}`,
    lower: `lower ${is} better${tied}${where}`,
    best: `${shown(best)} ${is} best${tied}${among}${where}`,
    depends: `the best${among || ' value'} depends on the others`,
    matters: compared ? `mattered in ${share} trials` : 'matters beyond the noise',
    none: `no effect${where}`,
    beat: `${shown(best)} beat ${shown(worse)} in ${share} untied pairs`,
    undecided: 'no effect seen above the noise',
    blocked: exact ? 'no change stays feasible' : 'no sampled change stayed feasible',
    fixed: 'has one value',
    absent: 'did not apply in any sample',
    unexamined: 'not examined',
  }[kind];
}

function describeSize({ slope, spread }: Effect, acrossValues: boolean): string {
  if (slope !== undefined) return `${slope < 0 ? '−' : '+'}${formatNumber(Math.abs(slope), 6)} per unit`;
  if (spread === undefined) return '';
  return `${formatNumber(spread, 4)} ${acrossValues ? 'from best to worst' : 'a move'}, on average`;
}

function shown(value: unknown): string {
  const text = typeof value === 'number' ? formatNumber(value, 6) : String(JSON.stringify(value));
  return text.length > MAX_SHOWN_VALUE ? `${text.slice(0, MAX_SHOWN_VALUE)}…` : text;
}
