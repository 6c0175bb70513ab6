import { expect, test } from 'vitest';
import { SweepDesigner } from '../../src/node/sweep/design.js';

const blind = (bits, size) => ({
  ask: () => Array.from({ length: size() }, () => new Uint8Array(bits)),
  tell() {},
});
const sizeOf = (settings) => settings.size;
const algorithms = {
  direct: ({ bits, params: { size = 1 } }) => blind(bits, () => size),
  indirect: ({ bits, params }) => blind(bits, () => sizeOf(params)),
  deaf: ({ bits }) => blind(bits, () => 1),
};

function cellsOf(sweep, options = {}) {
  const file = { bits: 8, goal: 'maximize', fitness: () => 0, algorithms, options };
  return new SweepDesigner(file, { trials: 1, ...sweep }).add(file);
}
const namesOf = (sweep) => cellsOf(sweep).map(({ name }) => name);

test('params are crossed only with the algorithms that read them', () => {
  const names = ['rls', 'direct', 'indirect', 'deaf'];
  const configurations = Object.fromEntries(names.map((algorithm) => [algorithm, { algorithm }]));
  const cells = cellsOf({ configurations, grid: { 'params.size': [2, 3] } }, { params: { size: 9 } });
  expect(cells.map(({ name, options }) => [name, options.params?.size])).toEqual([
    ['rls', undefined],
    ['direct, params.size=2', 2],
    ['direct, params.size=3', 3],
    ['indirect, params.size=2', 2],
    ['indirect, params.size=3', 3],
    ['deaf', 9],
  ]);
  expect(namesOf({ grid: { 'params.size': [2, 3], algorithm: ['rls', 'direct'] } })).toEqual([
    'algorithm=rls',
    'params.size=2, algorithm=direct',
    'params.size=3, algorithm=direct',
  ]);
});

test('the default algorithm runs once beside a grid of params', () => {
  const configurations = { usual: {}, own: { algorithm: 'direct' } };
  expect(namesOf({ configurations, grid: { 'params.size': [2] } })).toEqual(['usual', 'own, params.size=2']);
});

test('the methods of auto are swept, alone and together', () => {
  const cells = cellsOf({ grid: { methods: ['walking', ['learning', 'climbing']] } });
  expect(cells.map(({ options }) => options.methods)).toEqual([['walking'], ['learning', 'climbing']]);
});

test('the options of a feature are crossed only with the cells that use it', () => {
  expect(namesOf({ grid: { cumulation: [false, true], cumulationThreshold: [5, 9] } })).toEqual([
    'cumulation=false',
    'cumulation=true, cumulationThreshold=5',
    'cumulation=true, cumulationThreshold=9',
  ]);
});

test.each([
  ['params.sise', [2, 3], { algorithm: 'direct' }],
  ['params.size', [2, 3], { algorithm: 'rls' }],
  ['initial', [0.2, 0.4], { algorithm: 'deaf' }],
  ['mutationShift', [0.1, 0.2], {}],
  ['selectionSize', [1, 2], { weights: [2, 1, 0] }],
])('a grid of %s that nothing reads is refused', (key, values, options) => {
  expect(() => cellsOf({ grid: { [key]: values } }, options)).toThrow(
    `The grid varies ${key}, but no algorithm of the sweep reads it.`,
  );
});
