import { expect, test } from 'vitest';
import { choice, flag } from '../../src/index';
import { applyEvent, initialState, interactionsAt } from '../../src/records/state';
import { unitsOf } from '../../src/space/units';
import { Arrangement, sortByGroups } from '../../webview/plot/arrangement';
import { groupBoundaries, rowsOfGroup } from '../../webview/plot/linked-rows';
import { bitRows, rowsOf } from '../../webview/plot/rows';

test('groups have boundaries only where their rows stand together', () => {
  const linkage = {
    groups: [
      [0, 2, 4],
      [1, 5],
    ],
  } as never;
  const [units, rows] = [unitsOf({ bits: 7 }), bitRows({ bits: 7 })];
  const boundaries = (sorted?) =>
    groupBoundaries(linkage, units, rows, new Arrangement(7, undefined, sorted));
  expect(boundaries()).toEqual([]);
  expect(boundaries(sortByGroups(linkage, units, rows))).toEqual([3, 5]);
});

test('a group of variables has the rows of all their values', () => {
  const variables = [choice([...'abc']), flag(), choice([...'xyz'])].map((each, i) => ({
    name: `v${i}`,
    ...each,
  }));
  const start = { bits: 5, variables } as never;
  const rows = rowsOf(start, { chances: new Uint16Array(7) } as never);
  expect(rowsOfGroup([0, 2], unitsOf(start), rows)).toEqual([0, 1, 2, 4, 5, 6]);
});

test('a moment has the interactions that were logged last before it', () => {
  const state = initialState({} as never);
  for (const evaluations of [10, 20, 40]) applyEvent(state, { type: 'interactions', evaluations } as never);
  expect([9, 10, 39, Infinity].map((at) => interactionsAt(state, at)?.evaluations)).toEqual([
    undefined,
    10,
    20,
    40,
  ]);
});
