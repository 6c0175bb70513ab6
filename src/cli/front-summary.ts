import { groups, range } from 'd3-array';
import { describeSolution } from '../format/answer.js';
import type { Outline } from '../format/result.js';
import { formatScore } from '../format/score.js';
import { countOf, formatCount, formatNumber } from '../format/wording.js';
import type { Best, StartEvent } from '../records/events.js';
import { shellPath } from './errors.js';
import { abbreviate, columns } from './terminal.js';

const MOST_MEMBERS = 10;
const MAX_IN_ROW = 80;
const DIGITS = { least: 6, most: 17 };

/** A table of the front's ends, its balanced member and some between, as rows of the run's summary. */
export function frontTable(start: StartEvent, result: Outline, log: string | null): string[][] {
  const { objectives = [] } = start;
  const { front = [], frontThinned, best } = result;
  if (front.length === 0) return [];
  // Members with equal objectives share a row.
  const ties = groups(front, (member) => JSON.stringify(member.objectives)).map(([, members]) => members);
  const members = ties.map((tied) => tied.find(({ bits }) => bits === best?.bits) ?? tied[0]);
  const values = objectives.map(({ name }) => members.map((member) => member.objectives?.[name] as number));
  const ends = objectives.map(({ goal }, k) =>
    values[k].indexOf((goal === 'minimize' ? Math.min : Math.max)(...values[k])),
  );
  const balanced = members.findIndex(({ bits }) => bits === best?.bits);
  const shown = spreadWith(balanced < 0 ? ends : [...ends, balanced], members.length);
  const texts = objectives.map(({ name }, k) =>
    formatApart(shown.map((index) => values[k][index])).map(
      (text, row) => withError(members[shown[row]], name) ?? text,
    ),
  );
  const table = columns([
    ['', ...objectives.map(({ name, goal }) => `${oneLine(name)} (${goal.slice(0, 3)})`), ''],
    ...shown.map((index, row) => [
      index === balanced ? '*' : ' ',
      ...texts.map((column) => column[row]),
      abbreviate(oneLine(describeSolution(start, members[index].bits)), MAX_IN_ROW) +
        (members[index].given ? ' (given)' : '') +
        (ties[index].length > 1 ? ` (${formatCount(ties[index].length - 1)} more with these scores)` : ''),
    ]),
  ]);
  const count = frontThinned
    ? `${formatCount(front.length)} of the solutions that the run has not beaten, thinned evenly`
    : `${countOf(front.length, 'solution')} that the run has not beaten`;
  const all = log ? `pbil export ${shellPath(log)} --format front --out front.csv` : 'run with --json';
  const isCut = shown.length < front.length;
  return [
    ['Front', isCut ? `${count}; ${shown.length} are shown` : count],
    ...table.split('\n').map((line) => ['', line]),
    ...(isCut ? [['', `For all of them: ${all}`]] : []),
  ];
}

export const oneLine = (text: string): string => text.replace(/[\n\t]/g, ' ');

/** Under noise: an objective's mean with its standard error. */
export function withError({ objectives, standardErrors }: Best, name: string): string | undefined {
  const standardError = standardErrors?.[name];
  return objectives && standardError ? formatScore({ fitness: objectives[name], standardError }) : undefined;
}

/** In order: the `needed` indices below `count`, the first and the last, and the middles of the widest gaps. */
function spreadWith(needed: number[], count: number): number[] {
  const chosen = [...new Set([0, count - 1, ...needed])].sort((a, b) => a - b);
  while (chosen.length < Math.min(count, MOST_MEMBERS)) {
    const gaps = range(chosen.length - 1).map((i) => chosen[i + 1] - chosen[i]);
    const widest = gaps.indexOf(Math.max(...gaps));
    chosen.splice(widest + 1, 0, chosen[widest] + (gaps[widest] >> 1));
  }
  return chosen;
}

/** With enough digits that different values read differently. */
function formatApart(values: number[]): string[] {
  for (let digits = DIGITS.least; ; digits++) {
    const texts = values.map((value) => formatNumber(value, digits));
    if (digits === DIGITS.most || new Set(texts).size === new Set(values).size) return texts;
  }
}
