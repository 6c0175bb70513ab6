import type { Goal } from '../../engine/goal.js';
import { checkList, checkNumber, checkWhole, MAX_BITS, wrongLength } from '../checks.js';
import { narrowed } from '../counting.js';
import type { Fitness, SizedProblem } from '../problem.js';

/** `[i, j, weight]`, with bits counted from 0. The weight is 1 if left out. */
export type Pair = readonly number[];

export interface QuboData {
  variables: number;
  /** Each adds `weight · x[i] · x[j]` once; `i` may equal `j`. */
  terms: readonly Pair[];
  /** 'minimize' unless given. */
  goal?: Goal;
  name?: string;
}

export interface MaxCutData {
  vertices: number;
  edges: readonly Pair[];
  name?: string;
}

/** A quadratic function of the bits. */
export function qubo({ variables: bits, terms, goal = 'minimize', name = 'QUBO' }: QuboData): SizedProblem {
  checkWhole('variables', bits, 1, MAX_BITS);
  const { rows, ends, columns, weights } = sparseRows('terms', terms, bits);
  const fitness: Fitness = (x) => {
    if (x.length !== bits) throw wrongLength(x, bits);
    let sum = 0;
    for (let row = 0, end = 0; row < rows.length; row++) {
      let k = end;
      end = ends[row];
      if (x[rows[row]] === 0) continue;
      for (; k + 3 < end; k += 4) {
        sum +=
          weights[k] * x[columns[k]] +
          weights[k + 1] * x[columns[k + 1]] +
          (weights[k + 2] * x[columns[k + 2]] + weights[k + 3] * x[columns[k + 3]]);
      }
      for (; k < end; k++) sum += weights[k] * x[columns[k]];
    }
    return sum;
  };
  return { bits, goal, fitness, benchmark: { name } };
}

/** Maximises the weight of the edges between the ones and the zeros. */
export function maxCut({ vertices: bits, edges, name = 'MaxCut' }: MaxCutData): SizedProblem {
  checkWhole('vertices', bits, 1, MAX_BITS);
  const pairs = checkPairs('edges', edges, bits);
  const { columns: to, weights } = columnsOf(pairs);
  const from = Int32Array.from(pairs, ([i]) => i);
  const groups = narrowed(weights) && groupsOfTwo(pairs);
  const fitness: Fitness = (x) => {
    if (x.length !== bits) throw wrongLength(x, bits);
    let sum = 0;
    if (groups) {
      for (let k = 0, n = groups.length; k < n; k += 5) {
        const side = x[groups[k]];
        sum =
          (sum +
            (groups[k + 2] & -(side ^ x[groups[k + 1]])) +
            (groups[k + 4] & -(side ^ x[groups[k + 3]]))) |
          0;
      }
    } else {
      for (let k = 0; k < from.length; k++) sum += weights[k] * (x[from[k]] ^ x[to[k]]);
    }
    return sum;
  };
  return { bits, goal: 'maximize', fitness, benchmark: { name } };
}

/** `vertex, neighbour, weight, neighbour, weight`, so that two edges share one read of their vertex. */
function groupsOfTwo(edges: Pair[]): Int32Array {
  const sorted = edges.toSorted((a, b) => a[0] - b[0]);
  const groups: number[] = [];
  for (let k = 0; k < sorted.length; k++) {
    const [vertex, neighbour, weight] = sorted[k];
    const [, other, otherWeight] = sorted[k + 1]?.[0] === vertex ? sorted[++k] : [vertex, vertex, 0];
    groups.push(vertex, neighbour, weight, other, otherWeight);
  }
  return Int32Array.from(groups);
}

function checkPairs(name: string, pairs: readonly Pair[], bits: number): Pair[] {
  return checkList(name, pairs).map((pair, k) => {
    const [i, j, weight = 1] = checkList(`${name}[${k}]`, pair);
    return [
      checkWhole(`${name}[${k}][0]`, i, 0, bits - 1),
      checkWhole(`${name}[${k}][1]`, j, 0, bits - 1),
      checkNumber(`${name}[${k}][2]`, weight),
    ];
  });
}

interface Columns {
  columns: Int32Array;
  weights: Float64Array;
}

function columnsOf(pairs: Pair[]): Columns {
  return {
    columns: Int32Array.from(pairs, (pair) => pair[1]),
    weights: Float64Array.from(pairs, (pair) => pair[2]),
  };
}

/** The rows that have terms, and where each ends in `columns`, so that a zero skips its whole row. */
function sparseRows(
  name: string,
  terms: readonly Pair[],
  bits: number,
): Columns & { rows: Int32Array; ends: Int32Array } {
  const pairs = checkPairs(name, terms, bits).sort((a, b) => a[0] - b[0]);
  const endOfRow = new Map(pairs.map(([row], k) => [row, k + 1]));
  return {
    rows: Int32Array.from(endOfRow.keys()),
    ends: Int32Array.from(endOfRow.values()),
    ...columnsOf(pairs),
  };
}
