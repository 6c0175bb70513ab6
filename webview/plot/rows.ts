import { chancesOf, hasChances } from '../../src/format/chances.js';
import { type Frame, PROBABILITY_SCALE, type StartEvent } from '../../src/records/events.js';
import type { Field } from '../../src/space/field.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeSolution } from './grids.js';
import { bitName, formatProbability, shorten } from './labels.js';
import { laneOf } from './lanes.js';

/** The rows of one variable, or of one member of a list. */
export interface RowGroup {
  name: string;
  first: number;
  count: number;
  field: Field;
}

/** What the charts over time have a row or a line for: bits, or with variables their values. */
export interface Rows {
  count: number;
  noun: 'bit' | 'value' | 'item';
  /** A user's algorithm may give no probabilities, and then the levels are shares among its recent strings. */
  areRecentShares: boolean;
  /** With several objectives, the solutions that shares are taken among are spread along the front. */
  areOfFront: boolean;
  labels?: string[];
  groups: RowGroup[];
  /** Whether row i is bit i, so that what holds for independent bits holds for the rows. */
  areBits: boolean;
  /** Whether some rows share one variable's probability, so that ½ is no neutral level. */
  compete: boolean;
  space?: SearchSpace;
  /** Whether the row's level is an item's mean position in an ordering. */
  isPosition(row: number): boolean;
  nameOf(row: number): string;
  /** `quantity` names a level that is no position. */
  read(row: number, level: number, quantity: string): [name: string, value: string];
  /** The frame with `probabilities` and `paths` by row, and with `chances` if there are variables. */
  project(frame: Frame): Frame;
}

type Facts = Pick<StartEvent, 'bits' | 'labels' | 'variables' | 'shares' | 'objectives'>;

const BIT_ROWS: Rows = {
  count: 0,
  noun: 'bit',
  areRecentShares: false,
  areOfFront: false,
  groups: [],
  areBits: true,
  compete: false,
  isPosition: () => false,
  nameOf(bit) {
    return bitName(bit, this.labels);
  },
  read: (_, level, quantity) => [quantity, formatProbability(level)],
  project: (frame) => frame,
};

export function bitRows({ bits, labels, shares, objectives }: Facts): Rows {
  return {
    ...BIT_ROWS,
    count: bits,
    labels,
    areRecentShares: shares === true,
    areOfFront: objectives !== undefined,
  };
}

const known = new WeakMap<object, Rows>();

/** `frame` is any of the run's, and tells whether it logs chances. */
export function rowsOf(start: Facts, frame: Frame): Rows {
  if (!start.variables) return bitRows(start);
  const rows = known.get(start.variables) ?? valueRows(new SearchSpace(start.variables), frame, start);
  known.set(start.variables, rows);
  return rows;
}

/** The rows of every variable, also of those whose chances the run does not log. They take certain frames. */
export function rowsOfSolutions(variables: NonNullable<Facts['variables']>, frame: Frame): Rows {
  return valueRows(new SearchSpace(variables), { ...frame, chances: new Uint16Array() }, {});
}

/** `frame` by row, as if it were certain of one solution. */
export function certainFrame(rows: Rows, frame: Frame, solution: string | Uint8Array): Frame {
  const certain = (flags: ArrayLike<string | number>): Uint16Array => {
    const levels = new Uint16Array(flags.length);
    for (let i = 0; i < levels.length; i++) levels[i] = Number(flags[i]) * PROBABILITY_SCALE;
    return levels;
  };
  const chances = rows.space && certain(placeSolution(rows.space, solution).cells);
  return rows.project({ ...frame, probabilities: certain(solution), chances });
}

function valueRows(space: SearchSpace, sample: Frame, start: Pick<Facts, 'shares' | 'objectives'>): Rows {
  const groups: RowGroup[] = [];
  const labels: string[] = [];
  for (const field of space.fields.filter((each) => hasChances(each, sample))) {
    const own = laneOf(field).rowLabels(field);
    groups.push({ name: field.name, first: labels.length, count: own.length, field });
    for (const label of own) labels.push(label);
  }
  const orderings = groups.filter(({ field }) => laneOf(field).hasPositions);
  const orderingOf = (row: number): RowGroup | undefined =>
    orderings.find(({ first, count }) => row >= first && row < first + count);
  const areBits = !sample.chances && space.fields.every((field) => field.isPlainBits);
  const projected = new WeakMap<Frame, Frame>();
  const project = (frame: Frame): Frame => {
    const chances = chancesOf(space, frame);
    const probabilities = new Uint16Array(labels.length);
    for (const { first, field } of groups) {
      const cells = chances.subarray(field.cell, field.cell + field.cells);
      probabilities.set(laneOf(field).rowLevels(cells, field), first);
    }
    // An ordering that does not apply favours no position.
    for (const { first, count, field } of orderings)
      if (field.chanceOfApplying(chances) === 0)
        probabilities.fill(PROBABILITY_SCALE / 2, first, first + count);
    const pathsFit = areBits || (frame.chances !== undefined && frame.paths?.length === labels.length);
    return { ...frame, probabilities, chances, paths: pathsFit ? frame.paths : undefined };
  };
  return {
    count: labels.length,
    noun: groups.every(({ field }) => laneOf(field).noun === 'item') ? 'item' : 'value',
    areRecentShares: start.shares === true,
    areOfFront: start.objectives !== undefined,
    labels,
    groups,
    areBits,
    compete: groups.some(({ field }) => field.isScalar && !field.isPlainBits),
    space,
    isPosition: (row) => orderingOf(row) !== undefined,
    nameOf: (row) => shorten(labels[row], 80) + (orderingOf(row) ? ', mean position' : ''),
    read(row, level, quantity) {
      const last = (orderingOf(row)?.field.genes ?? 0) - 1;
      return last < 0
        ? [quantity, formatProbability(level)]
        : [`Position, from 0 to ${last}`, (level * last).toFixed(1)];
    },
    project(frame) {
      if (!projected.has(frame)) projected.set(frame, project(frame));
      return projected.get(frame) as Frame;
    },
  };
}

const span = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);

/** The bits behind some rows: a row's own bit if it has one, or else all of its variable's. */
export function bitsOfRows({ groups }: Rows, rows: number[]): number[] {
  const wanted = new Set(rows);
  return groups.flatMap(({ first, count, field }) => {
    const own = span(first, count).filter((row) => wanted.has(row));
    if (field.members) return own.map((row) => field.from + row - first);
    return own.length > 0 ? span(field.from, field.bits) : [];
  });
}

export function rowsOfBits({ groups }: Rows, bits: number[]): number[] {
  const wanted = new Set(bits);
  return groups.flatMap(({ first, count, field }) => {
    const own = span(field.from, field.bits).filter((bit) => wanted.has(bit));
    if (field.members) return own.map((bit) => first + bit - field.from);
    return own.length > 0 ? span(first, count) : [];
  });
}

/** Says which variables have no rows, if any. */
export function missingChances({ space, groups }: Rows): string | undefined {
  const shown = new Set(groups.map(({ field }) => field));
  const names = space?.fields.filter((field) => !shown.has(field)).map(({ name }) => name) ?? [];
  if (names.length === 0) return undefined;
  return `Not charted: ${shorten(names.join(', '), 80)}. The algorithm gives probabilities of bits, and the chances of these values do not follow from them.`;
}
