import fc from 'fast-check';
import { expect, test } from 'vitest';
import { choice, flag, integer, list, permutation, real, subset } from '../../src/index.js';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { formatValue } from '../../src/space/value-text.js';
import { encodeValues } from '../../src/space/values.js';
import { placeVariables } from '../../src/space/variables.js';
import { layOut, placeSolution } from '../../webview/plot/grids.js';
import { panelOf } from '../../webview/plot/panels.js';
import { bitsOfRows, missingChances, rowsOf, rowsOfBits } from '../../webview/plot/rows.js';
import { formatValueSelection, parseValueSelection } from '../../webview/plot/selection.js';

const DECLARED = {
  kind: choice(['a', 'b']),
  depth: integer(1, 64),
  fast: flag(),
  sensors: subset(18, 2),
  tour: permutation(['Paris, France', 'Paris, Texas', 'Rome']),
  rates: list(2, real(0, 1, { step: 0.5 })),
};
const VALUES = {
  kind: 'b',
  depth: 5,
  fast: true,
  sensors: [7, 17],
  tour: ['Rome', 'Paris, France', 'Paris, Texas'],
  rates: [0, 0.5],
};

/** A run whose model is certain of VALUES. */
function certain({ logsChances = true } = {}) {
  const variables = placeVariables(DECLARED);
  const space = new SearchSpace(variables);
  const string = encodeValues(space, VALUES);
  const { genes, cells } = placeSolution(space, string.join(''));
  const levels = (ones) => Uint16Array.from(ones, (one) => one * PROBABILITY_SCALE);
  const frame = { probabilities: levels(string), chances: logsChances ? levels(cells) : undefined };
  return { space, genes, frame, rows: rowsOf({ bits: space.bits, variables }, frame) };
}

test('rows name the values, and an ordering has each item’s mean position', () => {
  const { rows, frame } = certain();
  const shown = [...rows.project(frame).probabilities].flatMap((level, row) =>
    level ? [[rows.labels[row], level / PROBABILITY_SCALE]] : [],
  );
  expect(Object.fromEntries(shown)).toEqual({
    'kind = b': 1,
    'depth 5–6': 1,
    fast: 1,
    'sensors: 7': 1,
    'sensors: 17': 1,
    'tour: Paris, France': 0.5,
    'tour: Paris, Texas': 1,
    'rates[0] = 0': 1,
    'rates[1] = 0.5': 1,
  });
  expect([rows.areBits, missingChances(rows)]).toEqual([false, undefined]);
});

test('without logged chances, an ordering and a limited subset are left out, and named', () => {
  const { rows, space, frame } = certain({ logsChances: false });
  expect(rows.groups.map(({ name }) => name)).toEqual(['kind', 'depth', 'fast', 'rates[0]', 'rates[1]']);
  expect(missingChances(rows)).toContain('sensors, tour');
  expect(layOut(space, frame).grids.map(({ name }) => name)).toEqual(['rates']);
});

test('a grid’s cells are those of its columns and rows', () => {
  const { space, frame } = certain();
  const picks = layOut(space, frame).grids.map(({ cell, columns, rows }) =>
    columns.map((_, column) => rows.find((_, row) => frame.chances[cell + column * rows.length + row])),
  );
  expect(picks).toEqual([VALUES.tour, ['0', '0.5']]);
});

test('a panel marks the solution on the bars that have its chance', () => {
  const { space, frame, genes } = certain();
  const panels = layOut(space, frame).singles.map((field) => panelOf(field, frame.chances, genes));
  expect(panels.map(({ title }) => title)).toEqual([
    'kind = b',
    'depth = 5',
    'fast = true',
    'sensors = [7, 17]',
  ]);
  for (const { bars, marks } of panels)
    expect(bars.map(({ probability }) => probability)).toEqual(
      bars.map(({ from, to }) => Number(marks.some((mark) => mark > from && mark < to))),
    );
});

test.each([
  ['kind', ['kind = a', 'kind = b']],
  ['KIND=b, depth 5-6', ['kind = b', 'depth 5–6']],
  ['7', ['sensors: 7']],
  ['rome', ['tour: Rome']],
  ['tour: Paris, France', ['tour: Paris, France']],
  ['Paris, France, rome', ['tour: Paris, France', 'tour: Rome']],
  ['rates[1]', ['rates[1] = 0', 'rates[1] = 0.5', 'rates[1] = 1']],
])('"%s" selects by name', (text, labels) => {
  const { rows } = certain();
  expect(parseValueSelection(text, rows).selected.map((row) => rows.labels[row])).toEqual(labels);
});

test('a selection reads back as it was written', () => {
  const { rows } = certain();
  fc.assert(
    fc.property(fc.subarray([...Array(rows.count).keys()]), (selected) => {
      expect(parseValueSelection(formatValueSelection(selected, rows), rows)).toEqual({
        selected,
        unmatched: [],
      });
    }),
    { seed: 1 },
  );
});

test('a value stands for all the bits of its variable, and a member for its own', () => {
  const { rows } = certain();
  const bits = bitsOfRows(rows, parseValueSelection('depth 5-6, sensors: 0', rows).selected);
  expect(bits).toEqual([1, 2, 3, 4, 5, 6, 8]);
  expect(formatValueSelection(rowsOfBits(rows, bits), rows)).toBe('depth, sensors: 0');
});

test('lists keep their grouping as text', () => {
  expect(formatValue([['B', 'D'], [], ['a, b', 1 / 3]], 3)).toBe('[[B, D], [], ["a, b", 0.333]]');
});
