import { describeAlongFront } from '../format/along-front.js';
import { type AnswerRow, answerRows, describeSolution } from '../format/answer.js';
import { describeBounds } from '../format/bounds.js';
import { describeFinding, describeHistory } from '../format/history.js';
import { describeHoldingCost, listHold } from '../format/hold.js';
import { describeCounts, describeInFull } from '../format/outside.js';
import { type Outline, outlineOf, resultOf } from '../format/result.js';
import { describeRules } from '../format/rules.js';
import { formatCounted, formatScore, RUNNERS_UP_NOTE } from '../format/score.js';
import { standingOf } from '../format/standing.js';
import { describeCurrentOptions, describeStep } from '../format/steering.js';
import {
  countOf,
  describeInput,
  describeOptions,
  formatCount,
  formatNumber,
  formatRate,
  STOP_PHRASES,
} from '../format/wording.js';
import { frontAt } from '../records/fronts.js';
import { idOf, waitingOf } from '../records/outside.js';
import type { RunState } from '../records/state.js';
import { describeFailure, displayPath } from './errors.js';
import { frontTable, oneLine, withError } from './front-summary.js';
import { abbreviate, columns, print, printJson, tell } from './terminal.js';

const MAX_SHOWN = 1000;
const MAX_LIST = 4000;
const MAX_IN_ROW = 100;
const LISTED_FAILURES = 3;
const LISTED_WAITING = 50;

/** Prints a run that has ended, live or saved. */
export function printRun(
  state: RunState,
  files: { fitness: string; log: string | null },
  json: boolean,
  running = false,
): void {
  const result = json ? resultOf(state) : outlineOf(state);
  if (result.failure) tell(describeFailure(result.failure, files.fitness));
  if (json) printJson({ ...result, ...(running && { running }), log: files.log });
  else {
    const { stopReason, evaluations, generations, seconds, seed } = result;
    const standing = standingOf(state);
    const history = describeHistory(state);
    const bounds = describeBounds(state);
    const held = listHold(result.hold).join(', ');
    const holdingCost = describeHoldingCost(state);
    const cost = `${countOf(evaluations, 'evaluation')} in ${formatNumber(seconds, 3)} s (${formatRate(evaluations, seconds)})`;
    print(
      columns([
        [
          'Status',
          state.start.outside
            ? `${STOP_PHRASES[stopReason]}: ${describeCounts(state)}`
            : `${running ? 'Still running' : STOP_PHRASES[stopReason]}: ${cost}, ${countOf(generations, 'generation')}`,
        ],
        ...(history ? [['History', history]] : []),
        ...(held ? [['Held', abbreviate(held, MAX_LIST)]] : []),
        ...(holdingCost ? [['', holdingCost]] : []),
        ...frontTable(state.start, result, files.log),
        ...alongRows(state),
        ...bestRows(state),
        ...(bounds ? [['Bounds', bounds]] : []),
        ...(standing ? [['Standing', standing]] : []),
        ...(result.linkage?.sentence ? [['Links', result.linkage.sentence]] : []),
        ...topRows(state, result),
        ...failureRows(result),
        ...waitingRows(state),
        ...settingRows(state),
        ['Seed', String(seed)],
        ...(files.log ? [['Log', displayPath(files.log)]] : []),
      ]),
    );
  }
  for (const notice of result.notices) tell(`note: ${notice}`);
}

function alongRows(state: RunState): string[][] {
  const front = frontAt(state);
  const sentences = front && front.found.length > 1 ? describeAlongFront(state.start, front) : [];
  return sentences.map((sentence, i) => [i === 0 ? 'Along it' : '', abbreviate(oneLine(sentence), MAX_LIST)]);
}

function waitingRows(state: RunState): string[][] {
  const waiting = waitingOf(state);
  const listed = waiting
    .slice(0, LISTED_WAITING)
    .map(({ id, bits }) => `${id}  ${abbreviate(describeInFull(state.start, bits), MAX_LIST)}`);
  const rest = waiting.length - listed.length;
  if (rest > 0) listed.push(`and ${formatCount(rest)} more, which --json lists`);
  return listed.map((line, i) => [i === 0 ? 'Waiting' : '', line]);
}

function settingRows(state: RunState): string[][] {
  const { start, steering = [] } = state;
  return [
    ['Settings', describeCurrentOptions(state).join(', ')],
    ...(steering.length > 0 ? [['Began with', describeOptions(start.options).join(', ')]] : []),
    ...steering.map((step, i) => [i === 0 ? 'Steered' : '', describeStep(step, start)]),
  ];
}

function topRows({ start }: RunState, { top }: Outline): string[][] {
  if (top.length < 2 || start.objectives) return [];
  const scores = top.map(formatCounted);
  const width = Math.max(...scores.map(({ length }) => length));
  const rows = top.map(({ bits }, rank) => [
    rank === 0 ? `Top ${top.length}` : '',
    `${scores[rank].padEnd(width)}  ${abbreviate(describeSolution(start, bits), MAX_IN_ROW)}`,
  ]);
  return top[0].samples === undefined ? rows : [...rows, ['', RUNNERS_UP_NOTE]];
}

function failureRows({ failedEvaluations, failures = [] }: Outline): string[][] {
  if (failedEvaluations === 0) return [];
  const listed = failures.slice(0, LISTED_FAILURES);
  return [
    [
      'Failed',
      `${countOf(failedEvaluations, 'call')} skipped${listed.length > 0 && listed.length < failedEvaluations ? `; the first ${listed.length}:` : ''}`,
    ],
    ...listed.map((call) => [
      '',
      `${abbreviate(describeInput(call) ?? '', MAX_IN_ROW)}: ${abbreviate(call.message.split('\n')[0], MAX_IN_ROW)}`,
    ]),
  ];
}

/** A table has a line for each of its rows, with its columns aligned. */
function valueRows([name, text, cells]: AnswerRow): string[][] {
  if (!cells) return [[`  ${name}`, abbreviate(text, MAX_LIST)]];
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  return cells.map((row, index) => [
    `  ${name}[${index}]`,
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join(' ')
      .trimEnd(),
  ]);
}

function bestRows({ best, outside, start: { labels, variables } }: RunState): string[][] {
  if (!best) return [['Best', 'none: no evaluation finished']];
  const { fitness, samples, description } = best;
  const scores = Object.entries(best.objectives ?? {})
    .map(([name, value]) => `${name} ${withError(best, name) ?? formatNumber(value)}`)
    .join(', ');
  const id = idOf(outside, best);
  const value =
    samples === undefined
      ? `${scores || fitness}, ${describeFinding(best)}${id ? `, solution ${id}` : ''}`
      : `${scores || formatScore(best)}, the mean of ${countOf(samples, 'fresh evaluation')}`;
  const chosen = variables ? undefined : labels?.filter((_, bit) => best.bits[bit] === '1').join(', ');
  const string = variables
    ? answerRows(variables, best.bits).flatMap(valueRows)
    : [
        ['Bits', abbreviate(best.bits, MAX_SHOWN)],
        ...(chosen === undefined ? [] : [['Ones', abbreviate(chosen, MAX_SHOWN) || 'none']]),
      ];
  const rules = describeRules(best);
  const ruleRows = rules ? [['Rules', rules]] : [];
  if (fitness === null)
    return [
      ['Best', 'no feasible string was found'],
      [
        'Nearest miss',
        `infeasible, with violation ${formatNumber(best.violation)}${best.given ? ', given in history' : ''}`,
      ],
      ...ruleRows,
      ...string,
    ];
  return [
    [scores ? '* Balanced' : 'Best', value],
    ...string,
    ...ruleRows,
    ...(description === undefined
      ? []
      : description.split('\n').map((line, index) => [index === 0 ? 'Answer' : '', line])),
  ];
}
