// Formats with a header of counts, and then one row a line.
import { MAX_BITS } from '../checks.js';
import { knapsack } from '../instances/knapsack.js';
import { PairList } from '../instances/pair-list.js';
import { maxCutOf, quboOf } from '../instances/quadratic.js';
import type { SizedProblem } from '../problem.js';
import { type FileText, Lines, ProblemFileError } from './lines.js';

/** Reads `ITEMS CAPACITY`, on one line or two, then `PROFIT WEIGHT` for each item. */
export function readKnapsack(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text);
  const { fields } = lines;
  lines.first();
  if (!/^[+\d]/.test(fields.textAt(0))) lines.failExpecting('"ITEMS CAPACITY"');
  lines.expect('"ITEMS CAPACITY"', 1, 2);
  const count = lines.whole('The number of items', 0, 1, MAX_BITS);
  if (fields.count === 1) {
    if (!lines.next()) lines.fail('The file ends before the capacity.');
    lines.expect('the capacity', 1);
  }
  const capacity = lines.nonNegative('The capacity', fields.count - 1);
  const profits: number[] = [];
  const weights: number[] = [];
  lines.rows(count, 'items', () => {
    lines.expect('"PROFIT WEIGHT"', 2);
    profits.push(lines.decimal('A profit', 0));
    weights.push(lines.nonNegative('A weight', 1));
  });
  if (lines.next()) {
    // Pisinger's files end with an optimal string.
    const isString = fields.values.slice(0, fields.count).every((value) => value === 0 || value === 1);
    if (!isString) lines.failLong(count, 'items');
    lines.expect(`a solution of ${count} bits`, count);
    if (lines.next()) lines.failLong(count, 'items');
  }
  return knapsack({ capacity, profits, weights, name });
}

/** Reads `VERTICES EDGES`, then `I J [WEIGHT]` for each edge, counted from 1. */
export function readGset(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text);
  const [vertices, count] = readCounts(lines, 'vertices', 'edges');
  const edges = new PairList(vertices);
  // Every edge is written like the first, so that a lost weight is not read as 1.
  let width: number | undefined;
  lines.rows(count, 'edges', () => {
    lines.expect(
      width === 2 ? '"I J", as the first edge has no weight' : '"I J WEIGHT"',
      width ?? 2,
      width ?? 3,
    );
    width = lines.fields.count;
    edges.add(
      lines.whole('A vertex', 0, 1, vertices) - 1,
      lines.whole('A vertex', 1, 1, vertices) - 1,
      width === 2 ? 1 : lines.decimal('A weight', 2),
    );
  });
  if (lines.next()) lines.failLong(count, 'edges');
  return maxCutOf(edges, name);
}

/** Reads `VARIABLES ENTRIES`, then `I J Q` for one triangle of a symmetric matrix, counted from 1. Minimises x'Qx. */
export function readQubo(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text);
  const [variables, count] = readCounts(lines, 'variables', 'entries');
  const terms = new PairList(variables);
  const lineNumbers: number[] = [];
  lines.rows(count, 'entries', () => {
    lines.expect('"I J Q"', 3);
    const i = lines.whole('An index', 0, 1, variables) - 1;
    const j = lines.whole('An index', 1, 1, variables) - 1;
    const q = lines.decimal('A weight', 2);
    if (!Number.isFinite(2 * q)) lines.fail(`${q} is too large.`);
    terms.add(i, j, i === j ? q : 2 * q);
    lineNumbers.push(lines.number);
  });
  const repeat = terms.findRepeat();
  if (repeat) {
    const [first, second] = repeat;
    throw new ProblemFileError(
      lineNumbers[second],
      `Line ${lineNumbers[first]} already has the pair ${terms.rows[second] + 1}, ${terms.columns[second] + 1}. List one triangle of the matrix only.`,
    );
  }
  if (lines.next()) lines.failLong(count, 'entries');
  return quboOf(terms, 'minimize', name);
}

function readCounts(lines: Lines, bitsNoun: string, rowsNoun: string): [bits: number, rows: number] {
  lines.first();
  // Some copies of Gset put a word after the counts.
  const hasLabel = /^[a-z]+$/i.test(lines.fields.textAt(2));
  lines.expect(`"${bitsNoun} ${rowsNoun}"`.toUpperCase(), hasLabel ? 3 : 2);
  return [
    lines.whole(`The number of ${bitsNoun}`, 0, 1, MAX_BITS),
    lines.whole(`The number of ${rowsNoun}`, 1),
  ];
}
