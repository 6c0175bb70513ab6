import { expect, test } from 'vitest';
import { resolveOptions } from '../../src/algorithms/resolve-options.js';
import type { StartEvent } from '../../src/records/events.js';
import * as differences from '../../src/format/differences.js';
import { joinTables } from '../../webview/compare/join-tables.js';

const unsteered = (starts) => starts.map((start) => ({ start }));
const differingSettings = (starts) => differences.differingSettings(unsteered(starts));
const runNames = (starts) => differences.runNames(unsteered(starts));
const sharedSettings = (starts) => differences.sharedSettings(unsteered(starts));

const start = (options = {}, rest = {}) =>
  ({
    file: '../f.ts',
    fingerprint: 'abc',
    bits: 6,
    goal: 'maximize',
    options: resolveOptions({ algorithm: 'pbil', seed: 1, ...options }, { bits: 6 }),
    ...rest,
  }) as StartEvent;

test('runs are named by what differs, and by their file when nothing does', () => {
  expect(runNames([start(), start({ cumulation: true })])).toEqual(['without cumulation', 'with cumulation']);
  const other = (seed: number) => start({ seed }, { file: 'g.ts', bits: 7 });
  expect(runNames([start(), other(1), other(2)])).toEqual(['f.ts', 'g.ts, seed 1', 'g.ts, seed 2']);
  expect(runNames([start(), start({}, { fingerprint: 'def' })])).toEqual(['code abc', 'code def']);
  expect(runNames([start(), start()])).toEqual(['f.ts', 'f.ts']);
});

test('a chosen setting names a run before its code and its seed do, whichever run comes first', () => {
  const rated = (learningRate, seed) => start({ learningRate, seed }, { fingerprint: `v${learningRate}` });
  const auto = start({ algorithm: 'auto', seed: 9 });
  expect(runNames([auto, rated(0.1, 1), rated(0.2, 2)])).toEqual([
    'auto',
    'pbil, learningRate 0.1',
    'pbil, learningRate 0.2',
  ]);
  expect(runNames([rated(0.1, 1), rated(0.2, 2), rated(0.2, 3)])).toEqual([
    'learningRate 0.1',
    'learningRate 0.2, seed 2',
    'learningRate 0.2, seed 3',
  ]);
  expect(runNames([start({ maxStall: 5 }), start({ maxStall: 9, seed: 2 })])).toEqual([
    'maxStall 5',
    'maxStall 9',
  ]);
});

test('a run read from a log, whose options come in another order, gets the same name', () => {
  const logged = (maxEvaluations, learningRate) => {
    const run = start({ maxEvaluations, learningRate });
    return { ...run, options: Object.assign({ seed: 1, maxEvaluations }, run.options) };
  };
  expect(runNames([logged(900, 0.1), logged(500, 0.2)])).toEqual(['learningRate 0.1', 'learningRate 0.2']);
});

test.each([
  [{ learningRate: 0.5 }, {}, ['learningRate']],
  [{ learningRate: 0.5 }, { cumulation: true }, ['learningRate', 'cumulationRate']],
  [{ cumulation: true, cumulationThreshold: 3 }, {}, ['cumulation']],
  [{ mutationShift: 0.5 }, {}, []],
  [{ mutationShift: 0.5 }, { mutationRate: 0.1 }, ['mutationShift']],
  [{ selectionSize: 2 }, { weights: [1, 0, 0] }, []],
  [{ onFailure: 'stop' }, {}, []],
])('changing %o of %o shows as %o', (change, base, names) => {
  expect(differingSettings([start(base), start({ ...base, ...change })]).map(({ name }) => name)).toEqual(
    names,
  );
});

test('a picture of all runs states only what they share', () => {
  expect(sharedSettings([start(), start({ populationSize: 6, cumulation: true })])).toEqual([
    '6 bits',
    'pbil',
    'μ 2',
    'rate 0.1',
    'positive weights',
    'seed 1',
  ]);
});

test('tables are joined by their columns’ names, even where a name repeats', () => {
  const joined = joinTables('Run', [
    ['A', { columns: ['t', 'x', 'x'], rows: [[1, 2, 3]] }],
    ['B', { columns: ['t', 'y', 'x'], rows: [[4, 5, 6]] }],
  ]);
  expect(joined).toEqual({
    columns: ['Run', 't', 'x', 'x', 'y'],
    rows: [
      ['A', 1, 2, 3, null],
      ['B', 4, 6, null, 5],
    ],
  });
});

test('a difference counts even where a cell is too short to show it, or one run lacks the setting', () => {
  const initial = (last: number) => [0.5, 0.5, 0.5, 0.5, 0.5, last];
  const rows = differingSettings([
    start({ initial: initial(0) }),
    start({ initial: initial(1), maxStall: 9 }),
  ]);
  expect(rows.map(({ name }) => name)).toEqual(['initial', 'maxStall']);
  expect(rows[1].cells).toEqual(['–', '9']);
});

test('each of an algorithm’s own params is a setting, even one named like an option', () => {
  const own = (params) => start({}, { options: { algorithm: 'genetic', seed: 1, params } });
  const starts = [own({ seed: 5, rate: 0.1, by: { k: 2 } }), own({ seed: 5, rate: 0.2, by: { k: 3 } })];
  expect(differingSettings(starts)).toEqual([
    { name: 'params.rate', cells: ['0.1', '0.2'] },
    { name: 'params.by', cells: ['{"k":2}', '{"k":3}'] },
  ]);
  expect(runNames(starts)).toEqual(['rate 0.1', 'rate 0.2']);
});

test('a steered run is told from the one that it began as', () => {
  const steered = (...changes): any => ({
    start: start(),
    steering: changes.map((changes, i) => ({ evaluations: 10 * (i + 1), changes })),
  });
  const runs = [{ start: start() }, steered({ cumulation: true }, { cumulation: false })];
  expect(differences.runNames(runs)).toEqual(['without cumulation', 'cumulation false → true → false']);
  expect(differences.sharedSettings(runs)).toEqual(
    sharedSettings([start()]).filter((phrase) => phrase !== 'no cumulation'),
  );
  expect(differences.runNames([{ start: start() }, steered({ probabilities: 0.5 })])).toEqual([
    'f.ts',
    'steered at 10',
  ]);
});
