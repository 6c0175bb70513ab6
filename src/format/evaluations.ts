// A run's recorded evaluations and its best solutions or its front as rows, for the page's table and the CSV file.
import { countRecorded, type RecordedEvaluation, recordedEvaluations } from '../records/evaluations.js';
import type { StartEvent } from '../records/events.js';
import { frontAt, membersOf } from '../records/fronts.js';
import { givenAsRecorded } from '../records/history.js';
import { isNoisy, type RunState, topOf } from '../records/state.js';
import { roomInHistory } from '../space/limits.js';
import { withNames } from '../space/value-names.js';
import { createValueDecoder } from '../space/values.js';
import { evaluationCell } from './history.js';
import { countOf, formatCount } from './wording.js';

type Cell = string | number | null;
export type Status = 'ok' | 'infeasible' | 'failed';

const FIGURES = ['evaluation', 'status', 'violation'];
const NOISE_FIGURES = ['samples', 'standardError'] as const;
const FRONT_FIGURES = ['evaluation', 'balanced'];
const CAUSE = 'cause';

export function statusOf({ fitness, failure }: RecordedEvaluation): Status {
  if (failure !== undefined) return 'failed';
  return fitness === null ? 'infeasible' : 'ok';
}

/** The given scores, and then the recorded evaluations. Together they never pass the limits of a history, so they read back. */
export function* givenAndRecorded(state: RunState): Generator<RecordedEvaluation> {
  yield* givenAsRecorded(state, roomInHistory(state.start.bits) - countRecorded(state));
  yield* recordedEvaluations(state);
}

/** A column for each of the first `most` variables or bits, between the figures and the cause of a failure. */
export function evaluationRows(
  state: RunState,
  most = Infinity,
): { columns: string[]; rows: Iterable<Cell[]> } {
  const { names, read } = inputsOf(state.start, most);
  const objectives = state.start.objectives?.map(({ name }) => name);
  const scores = objectives ? headingsOf(objectives, [...FIGURES, CAUSE], 'objective') : ['fitness'];
  const figures = FIGURES.toSpliced(-1, 0, ...scores);
  function* rows(): Generator<Cell[]> {
    for (const each of givenAndRecorded(state)) {
      const { bits, fitness, violation, failure = null } = each;
      yield [
        evaluationCell(each),
        statusOf(each),
        ...(each.objectives ?? scores.map(() => fitness)),
        failure === null ? violation : null,
        ...read(bits),
        failure,
      ];
    }
  }
  return { columns: [...figures, ...headingsOf(names, [...figures, CAUSE]), CAUSE], rows: rows() };
}

/** The ten best, best first, with a column for each variable or bit. */
export function topRows(state: RunState): { columns: string[]; rows: Cell[][] } {
  const { names, read } = inputsOf(state.start, Infinity);
  const scores = ['fitness', 'evaluation', ...(isNoisy(state) ? NOISE_FIGURES : [])] as const;
  const figures = ['rank', ...scores];
  return {
    columns: [...figures, ...headingsOf(names, figures)],
    rows: topOf(state).map((solution, place) => [
      place + 1,
      ...scores.map((name) => (name === 'evaluation' ? evaluationCell(solution) : (solution[name] ?? null))),
      ...read(Uint8Array.from(solution.bits, Number)),
    ]),
  };
}

/** A row for each member of the front, with a column for each objective and each variable or bit. */
export function frontRows(
  state: Pick<RunState, 'start' | 'best' | 'liveFront'>,
  front = frontAt(state),
): {
  columns: string[];
  rows: Cell[][];
} {
  const { start, best } = state;
  const { names, read } = inputsOf(start, Infinity);
  const objectives = start.objectives?.map(({ name }) => name) ?? [];
  const errors = front?.samples ? objectives : [];
  const own = [
    ...FRONT_FIGURES,
    ...(front?.samples ? ['samples'] : []),
    ...errors.map((name) => `standardError.${name}`),
  ];
  const figures = [...headingsOf(objectives, own, 'objective'), ...own];
  return {
    columns: [...figures, ...headingsOf(names, figures)],
    rows: (front ? membersOf(front, start) : []).map((member) => [
      ...objectives.map((name) => member.objectives?.[name] ?? null),
      evaluationCell(member),
      Number(member.bits === best?.bits),
      ...(member.samples === undefined ? [] : [member.samples]),
      ...errors.map((name) => member.standardErrors?.[name] ?? null),
      ...read(Uint8Array.from(member.bits, Number)),
    ]),
  };
}

/** A name that is `taken` gains its `kind` in brackets, until it is no other column's. */
function headingsOf(names: string[], taken: string[], kind = 'input'): string[] {
  const used = new Set([...taken, ...names]);
  return names.map((name) => {
    if (!taken.includes(name)) return name;
    let heading = name;
    while (used.has(heading)) heading += ` (${kind})`;
    used.add(heading);
    return heading;
  });
}

function inputsOf(
  { bits, labels, variables }: StartEvent,
  most: number,
): { names: string[]; read(bits: Uint8Array): Cell[] } {
  if (!variables) {
    const names = Array.from({ length: Math.min(bits, most) }, (_, bit) => labels?.[bit] || `x${bit}`);
    return { names, read: (string) => [...string.subarray(0, names.length)] };
  }
  const names = variables.slice(0, most).map(({ name }) => name);
  const decode = createValueDecoder(withNames(variables));
  return {
    names,
    read(string) {
      const values = decode(string);
      return names.map((name) => cellOf(values[name]));
    },
  };
}

function cellOf(value: unknown): Cell {
  return typeof value === 'number' || typeof value === 'string' ? value : JSON.stringify(value);
}

/** Says which of a run's evaluations its log keeps. */
export function describeKept(state: RunState): string {
  const given = state.history ? ` The rows marked as given come from its history.` : '';
  return describeRecorded(state) + given;
}

function describeRecorded(state: RunState): string {
  const kept = countRecorded(state);
  const made = (state.end ?? state.latest)?.evaluations ?? 0;
  if (kept === 0) return 'The log keeps no single evaluations.';
  if (kept >= made) return `The log keeps every evaluation, ${formatCount(kept)} in all.`;
  return `The log keeps the first ${formatCount(kept)} of ${countOf(made, 'evaluation')}.`;
}
