// How the charts show each kind of variable.
import { range } from 'd3-array';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import type { OrderingExtent } from '../../src/space/extent.js';
import type { Field } from '../../src/space/field.js';
import { isPartition, type PartitionField } from '../../src/space/kinds/groups.js';
import type { NumberRange } from '../../src/space/scale.js';
import { cellLabels } from '../../src/space/value-names.js';
import { formatValue, LABEL_DIGITS } from '../../src/space/value-text.js';
import type { FieldKindName } from '../../src/space/variables.js';
import { probabilityOf } from './bins.js';
import {
  type Favour,
  favouriteFlag,
  favouriteMembers,
  favouriteOrder,
  favouriteValue,
  shareApplying,
} from './favourites.js';
import { groupOfItem } from './group-lane.js';
import type { Range } from './range.js';

/** A number, a choice, a bit, whether an item is in its subset, or an item's position in its ordering. */
export interface Input {
  name: string;
  /** With these, a place is an index into them. */
  categories?: string[];
  range: Range;
  isLog?: boolean;
  placeOf(genes: ArrayLike<number>): number;
}

/** Bars over levels from 0. */
export interface Histogram {
  names: string[];
  /** The first level of each bar, and then the count of levels. */
  edges: number[];
  /** Where a level begins, from 0 at the left to 1 at the right. */
  placeOf(level: number): number;
  textAt(level: number): string;
  probabilityAt(bar: number, chances: Uint16Array): number;
  /** The levels to mark for a solution, and its value as text. */
  answerIn(genes: Float64Array): { levels: number[]; text: string };
}

export interface Lane {
  /** What each of its rows stands for. */
  noun: 'value' | 'item';
  /** Its rows in the charts over time, and their levels from the levels of its cells. */
  rowLabels(field: Field): string[];
  rowLevels(cells: Uint16Array, field: Field): Uint16Array;
  /** Whether those levels are mean positions, and not chances. */
  hasPositions?: boolean;
  /** What fitness can be plotted against. */
  inputs(field: Field): Input[];
  /** Its chart at one moment. Without one it gets a grid of positions and items. */
  histogram?(field: Field): Histogram;
  /** What its lane over time names. Without it, the lane is a band over its histogram. */
  favourite?: Favour;
}

export function category(name: string, categories: string[], gene: number): Input {
  return { name, categories, range: { min: 0, max: categories.length - 1 }, placeOf: (genes) => genes[gene] };
}

function scalarHistogram({ scale, gene, cell }: Field, names: string[]): Histogram {
  const textAt = (level: number): string =>
    scale.ordered ? formatValue(scale.valueAt(level), LABEL_DIGITS) : names[level];
  return {
    names,
    edges: scale.bins,
    placeOf: (level) => scale.positionOf(level),
    textAt,
    probabilityAt: (bar, chances) => probabilityOf(chances, cell + bar),
    answerIn: (genes) => ({ levels: [genes[gene]], text: textAt(genes[gene]) }),
  };
}

const choice: Lane = {
  noun: 'value',
  rowLabels: cellLabels,
  rowLevels: (cells) => cells,
  inputs: (field) => [category(field.name, field.valueNames(), field.gene)],
  histogram: (field) => scalarHistogram(field, field.valueNames()),
  favourite: favouriteValue,
};

const number: Lane = {
  ...choice,
  favourite: undefined,
  inputs({ name, gene, scale }) {
    const { min, max, isLog } = scale.range as NumberRange;
    return [{ name, range: { min, max }, isLog, placeOf: (genes) => Number(scale.valueAt(genes[gene])) }];
  },
};

const flag: Lane = {
  ...choice,
  favourite: favouriteFlag,
  inputs: ({ name, gene }) => [category(name, ['false', 'true'], gene)],
  histogram: (field) => ({
    ...scalarHistogram(field, ['false', 'true']),
    probabilityAt(bar, chances) {
      const ofTrue = probabilityOf(chances, field.cell);
      return bar === 0 ? Math.max(0, shareApplying(field, chances) - ofTrue) : ofTrue;
    },
  }),
};

const subset: Lane = {
  ...choice,
  noun: 'item',
  favourite: favouriteMembers,
  inputs: (field) => cellLabels(field).map((name, item) => category(name, ['out', 'in'], field.gene + item)),
  histogram(field) {
    const names = field.valueNames();
    return {
      names,
      edges: range(names.length + 1),
      placeOf: (item) => item / names.length,
      textAt: (item) => names[item],
      probabilityAt: (item, chances) => probabilityOf(chances, field.cell + item),
      answerIn(genes) {
        const levels = range(names.length).filter((item) => genes[field.gene + item] === 1);
        return { levels, text: `[${levels.map((item) => names[item]).join(', ')}]` };
      },
    };
  },
};

/** A row for each item, with its mean position from 0 for the first to 1 for the last. */
const permutation: Lane = {
  noun: 'item',
  favourite: favouriteOrder,
  rowLabels: (field) => field.valueNames().map((item) => `${field.name}: ${item}`),
  hasPositions: true,
  rowLevels(cells, { genes: positions, scale: { count: items } }) {
    const [sums, totals] = [new Float64Array(items), new Float64Array(items)];
    for (let position = 0, cell = 0; position < positions; position++)
      for (let item = 0; item < items; item++, cell++) {
        sums[item] += position * cells[cell];
        totals[item] += cells[cell];
      }
    return Uint16Array.from(sums, (sum, item) =>
      Math.round((PROBABILITY_SCALE * sum) / (totals[item] * (positions - 1) || 1)),
    );
  },
  inputs: (field) =>
    field.valueNames().map((item, i) => ({
      name: `${countsOf(field)[i] > 1 ? 'first ' : ''}position of ${item} in ${field.name}`,
      range: { min: 0, max: field.genes - 1 },
      placeOf(genes) {
        const position = (genes as Float64Array).subarray(field.gene, field.gene + field.genes).indexOf(i);
        return position < 0 ? NaN : position;
      },
    })),
};

const countsOf = (field: Field): Int32Array => (field as Field & OrderingExtent).counts;

/** An item that is left out has no position, so its row is its chance of being picked. That of equal items is their mean. */
const pick: Lane = {
  ...permutation,
  hasPositions: false,
  rowLevels(cells, field) {
    const counts = countsOf(field);
    const sums = new Float64Array(counts.length);
    cells.forEach((level, cell) => (sums[cell % counts.length] += level));
    return Uint16Array.from(sums, (sum, item) => Math.min(PROBABILITY_SCALE, Math.round(sum / counts[item])));
  },
};

function groupInputs(field: Field): Input[] {
  const { items, groups } = (field as PartitionField).variable;
  const [names, categories] = [field.valueNames(), range(groups).map(String)];
  return items.map((_, item) => ({
    ...category(`group of ${names[item]} in ${field.name}`, categories, field.gene + item),
    placeOf: (genes) => groupOfItem(field as PartitionField, item, genes),
  }));
}

/** A row for each item in each group, with the rows of a group together. */
const partition: Lane = {
  noun: 'value',
  rowLabels: (field) => byGroup(cellLabels(field), field),
  rowLevels: (cells, field) => Uint16Array.from(byGroup(cells, field)),
  inputs: groupInputs,
};

function byGroup<T>(cells: ArrayLike<T>, { genes: items, scale }: Field): T[] {
  return Array.from(cells, (_, row) => cells[(row % items) * scale.count + Math.floor(row / items)]);
}

/** The groups lie end to end. The separators between them get no row. */
const routes: Lane = {
  noun: 'item',
  hasPositions: true,
  rowLabels: (field) => permutation.rowLabels(field).slice(0, itemCountOf(field)),
  rowLevels: (cells, field) => permutation.rowLevels(cells, field).subarray(0, itemCountOf(field)),
  inputs: groupInputs,
};

const itemCountOf = (field: Field): number => (field as PartitionField).variable.items.length;

const LANES: Record<FieldKindName, Lane> = {
  integer: number,
  real: number,
  choice,
  flag,
  subset,
  permutation,
  partition,
};

export function laneOf(field: Field): Lane {
  if (field.isPick) return pick;
  return isPartition(field) && field.isOrdering ? routes : LANES[field.variable.kind as FieldKindName];
}
