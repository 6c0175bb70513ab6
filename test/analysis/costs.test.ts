import { expect, test } from 'vitest';
import { analyze, choice, encoding, integer, permutation, subset } from '../../src/index.js';
import { Shares } from '../../src/algorithms/archive/shares.js';
import { Population } from '../../src/space/population.js';
import { groupByCost, listCosts } from '../../webview/plot/costs.js';

const ones = (x: Uint8Array) => x.reduce((sum, bit) => sum + bit, 0);

test('at the optimum of a trap, clearing any of its bits loses the most', async () => {
  const trap = (u: number) => (u === 5 ? 5 : 4 - u);
  const { parts } = await analyze({
    bits: 10,
    goal: 'maximize',
    fitness: (x) => x[0] + trap(ones(x.subarray(1, 6))) + 2 * x[8],
    violation: (x) => x[9],
  }).ask('costs', { bits: '1111111000' });
  expect(groupByCost(parts).map(({ kind, members }) => `${kind}: ${listCosts(members)}`)).toEqual([
    'gains: bit 8 by 2',
    'breaks: bit 9',
    'loses: bit 1 by 5, bit 2 by 5, bit 3 by 5, bit 4 by 5, bit 5 by 5, bit 0 by 1',
    'spare: bit 6',
    'free: bit 7',
  ]);
});

test('held parts are listed apart, and no item is swapped for one that is held out', async () => {
  const variables = { size: integer(0, 1), tools: subset([1, 2, 9], 1) };
  const { parts } = await analyze({
    variables,
    goal: 'maximize',
    fitness: ({ size, tools }) => 4 * size + tools[0],
  }).ask('costs', { bits: '0010', held: [0, 3] });
  expect(groupByCost(parts).map(({ kind, members }) => `${kind}: ${listCosts(members)}`)).toEqual([
    'heldBack: size by 4',
    'loses: tools: 2 by 1',
  ]);
});

test('a variable costs what its cheapest change loses', async () => {
  const variables = {
    size: integer(0, 1000),
    kind: choice([0, 70, 90]),
    order: permutation([1, 2, 3]),
    pair: subset([1, 4, 9, 20], 2),
    any: subset(['idle', 'dear']),
  };
  const bits = encoding(variables)
    .encode({ size: 500, kind: 0, order: [3, 2, 1], pair: [1, 4], any: ['idle'] })
    .join('');
  const { parts } = await analyze({
    variables,
    goal: 'minimize',
    fitness: ({ size, kind, order, pair, any }) =>
      Math.abs(size - 500) +
      kind +
      2 * order[1] +
      5 * order[2] +
      pair[0] +
      pair[1] +
      (any.includes('dear') ? 30 : 0),
  }).ask('costs', { bits });
  expect(parts.map(({ name, loss }) => [name, loss])).toEqual([
    ['kind', 70],
    ['any: dear', 30],
    ['size', 10],
    ['pair: 1', 8],
    ['pair: 4', 5],
    ['order', 2],
    ['any: idle', 0],
  ]);
});

test('noise and an infeasible solution give no costs', async () => {
  const partsWith = async (members: object) =>
    (await analyze({ bits: 2, goal: 'maximize', fitness: ones, ...members }).ask('costs', { bits: '11' }))
      .parts;
  expect(await partsWith({})).toHaveLength(2);
  for (const members of [{ noisy: true }, { fitness: Math.random }, { violation: () => 1 }])
    expect(await partsWith(members)).toEqual([]);
});

test('many runners-up do not outvote the best in the shares, except under noise', () => {
  const shares = new Shares(6);
  ['111000', '111001', '000000', '000001', '000010', '000011', '000100'].forEach((text, rank) =>
    shares.offer(new Population(Uint8Array.from(text, Number), 6), 0, rank < 2 ? 0 : rank, 0, NaN),
  );
  expect(shares.model(true).probabilities[0]).toBe(2 / 7);
  expect(shares.model(false)).toMatchObject({
    among: 4,
    probabilities: Float64Array.of(0.5, 0.5, 0.5, 0, 0, 0.5),
  });
});

test('a swap of equal items is no free change, and a pick may take another item', async () => {
  const variables = { line: permutation([1, 1, 5]), pick: permutation([1, 8, 9], 1) };
  const bits = encoding(variables)
    .encode({ line: [1, 1, 5], pick: [9] })
    .join('');
  const fitness = ({ line, pick }) => line[2] + pick[0];
  const { parts } = await analyze({ variables, goal: 'maximize', fitness }).ask('costs', { bits });
  expect(parts).toEqual([
    { name: 'line', loss: 4 },
    { name: 'pick', loss: 1 },
  ]);
});
