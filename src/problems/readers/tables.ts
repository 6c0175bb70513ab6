// Formats with a header of counts, and then one row a line.
import { MAX_BITS } from '../checks.js';
import { knapsack } from '../instances/knapsack.js';
import { maxCut, type Pair, qubo } from '../instances/quadratic.js';
import type { SizedProblem } from '../problem.js';
import { type FileText, Lines } from './lines.js';

/** Reads `ITEMS CAPACITY`, on one line or two, then `PROFIT WEIGHT` for each item. */
export function readKnapsack(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text);
  lines.first();
  if (!/^[+\d]/.test(lines.fields[0])) lines.failExpecting('"ITEMS CAPACITY"');
  const header = lines.expect('"ITEMS CAPACITY"', 1, 2);
  const count = lines.whole('The number of items', header[0], 1, MAX_BITS);
  if (header.length === 1 && !lines.next()) lines.fail('The file ends before the capacity.');
  const capacity = lines.nonNegative('The capacity', header[1] ?? lines.expect('the capacity', 1)[0]);
  const items = lines.rows(count, 'items', () => {
    const [profit, weight] = lines.expect('"PROFIT WEIGHT"', 2);
    return { profit: lines.decimal('A profit', profit), weight: lines.nonNegative('A weight', weight) };
  });
  if (lines.next()) {
    // Pisinger's files end with an optimal string.
    const isString = lines.fields.every((field) => field === '0' || field === '1');
    if (!isString) lines.failLong(count, 'items');
    lines.expect(`a solution of ${count} bits`, count);
    if (lines.next()) lines.failLong(count, 'items');
  }
  return knapsack({
    capacity,
    profits: items.map(({ profit }) => profit),
    weights: items.map(({ weight }) => weight),
    name,
  });
}

/** Reads `VERTICES EDGES`, then `I J [WEIGHT]` for each edge, counted from 1. */
export function readGset(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text);
  const [vertices, count] = readCounts(lines, 'vertices', 'edges');
  // Every edge is written like the first, so that a lost weight is not read as 1.
  let widths = [2, 3];
  const edges = lines.rows(count, 'edges', () => {
    widths = [lines.expect(widths.includes(3) ? '"I J WEIGHT"' : '"I J"', ...widths).length];
    return readPair(lines, 'A vertex', vertices);
  });
  if (lines.next()) lines.failLong(count, 'edges');
  return maxCut({ vertices, edges, name });
}

/** Reads `VARIABLES ENTRIES`, then `I J Q` for one triangle of a symmetric matrix, counted from 1. Minimises x'Qx. */
export function readQubo(text: FileText, name?: string): SizedProblem {
  const lines = new Lines(text);
  const [variables, count] = readCounts(lines, 'variables', 'entries');
  const firstLines = new Map<number, number>();
  const terms = lines.rows(count, 'entries', () => {
    lines.expect('"I J Q"', 3);
    const [i, j, q] = readPair(lines, 'An index', variables);
    const cell = Math.min(i, j) * variables + Math.max(i, j);
    const first = firstLines.get(cell);
    if (first)
      lines.fail(
        `Line ${first} already has the pair ${i + 1}, ${j + 1}. List one triangle of the matrix only.`,
      );
    firstLines.set(cell, lines.number);
    if (!Number.isFinite(2 * q)) lines.fail(`${q} is too large.`);
    return [i, j, i === j ? q : 2 * q];
  });
  if (lines.next()) lines.failLong(count, 'entries');
  return qubo({ variables, terms, name });
}

function readCounts(lines: Lines, bitsNoun: string, rowsNoun: string): [bits: number, rows: number] {
  lines.first();
  // Some copies of Gset put a word after the counts.
  const hasLabel = /^[a-z]+$/i.test(lines.fields[2] ?? '');
  const [bits, rows] = lines.expect(`"${bitsNoun} ${rowsNoun}"`.toUpperCase(), hasLabel ? 3 : 2);
  return [
    lines.whole(`The number of ${bitsNoun}`, bits, 1, MAX_BITS),
    lines.whole(`The number of ${rowsNoun}`, rows),
  ];
}

function readPair(lines: Lines, name: string, bits: number): Pair {
  const [i, j, weight = '1'] = lines.fields;
  return [
    lines.whole(name, i, 1, bits) - 1,
    lines.whole(name, j, 1, bits) - 1,
    lines.decimal('A weight', weight),
  ];
}
