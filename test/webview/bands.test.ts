import fc from 'fast-check';
import { expect, test } from 'vitest';
import { list, optimize, real, shares } from '../../src/index.js';
import { bandAt, packBands } from '../../src/records/bands.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { placeVariables } from '../../src/space/variables.js';
import { bandOf, Magnifier, sourceOf } from '../../webview/plot/bands.js';

test('a frame keeps a deviation to 5%, and a mean to a thirtieth of that deviation', () => {
  const deviations = fc.oneof(
    fc.constant(0),
    fc.double({ min: -15, max: -0.31, noNaN: true }).map((power) => 10 ** power),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.double({ min: 0, max: 1, noNaN: true }), deviations)), (given) => {
      const [means, deviations] = [0, 1].map((k) => Float64Array.from(given, (pair) => pair[k]));
      const words = packBands({ means, deviations });
      given.forEach(([mean, deviation], i) => {
        expect(Math.abs(bandAt(words, i).mean - mean)).toBeLessThanOrEqual(deviation / 30 + 2 ** -48);
        expect(Math.abs(bandAt(words, i).deviation - deviation)).toBeLessThanOrEqual(0.05 * deviation);
      });
    }),
    { seed: 1 },
  );
});

test('a band a millionth of its range wide is thick, and a narrower one is thinner', () => {
  const around = (spread) => ({ low: 7 - spread, mean: 7, high: 7 + spread });
  const bands = [100, 1e-3, 1e-9].map(around);
  const magnifier = new Magnifier({ min: -1000, max: 1000 }, 7, bands);
  const [wide, narrow, last] = bands.map(({ low, high }) => magnifier.placeOf(high) - magnifier.placeOf(low));
  expect([magnifier.placeOf(-1000), magnifier.placeOf(1000)]).toEqual([0, 1]);
  expect([wide > narrow, narrow > 0.5, last > 0.05, last < 0.1]).toEqual([true, true, true, true]);
});

async function run(variables, fitness, options) {
  const frames = [];
  const onEvent = (event) => event.type === 'frame' && frames.push(event);
  const result = await optimize(
    { variables, goal: 'minimize', fitness },
    { seed: 1, ...options },
    { onEvent },
  );
  return { ...result, frames, fields: new SearchSpace(placeVariables(variables)).binned };
}

const LINE = { a: real(-1000, 1000), b: real(-1000, 1000) };
function lineError({ a, b }): number {
  let sum = 0;
  for (let x = 0; x < 100; x++) sum += (a * x + b - (2.5 * x + 7)) ** 2;
  return sum;
}

test('the band of the Gaussian holds most of its next samples, and narrows onto the answer', async () => {
  const slopes: number[] = [];
  const fitness = (x) => (slopes.push(x.a), lineError(x));
  const { frames, fields } = await run(LINE, fitness, { algorithm: 'cma', maxEvaluations: 600 });
  const inside = frames.slice(1).flatMap((frame) => {
    expect(sourceOf(frame)).toBe('gaussian');
    const { low, high } = bandOf(frame, fields[0], 0);
    return slopes.slice(frame.evaluations, frame.evaluations + 6).map((a) => a >= low && a <= high);
  });
  expect(inside.filter(Boolean).length / inside.length).toBeCloseTo(0.954, 1);
  const { low, high } = bandOf(frames.at(-1), fields[0], 0);
  expect([low, high]).toEqual([expect.closeTo(2.5, 4), expect.closeTo(2.5, 4)]);
});

test('the bands of shares are those of the weights', async () => {
  const fitness = ({ w }) => (w[0] - 0.7) ** 2 + (w[1] - 0.2) ** 2;
  const { frames, fields } = await run({ w: shares(3) }, fitness, { maxEvaluations: 500 });
  expect(fields.map((field, i) => bandOf(frames.at(-1), field, i).mean)).toEqual(
    [0.7, 0.2, 0.1].map((w) => expect.closeTo(w, 5)),
  );
});

test('without bands, a frame gives one from its chances', async () => {
  const { frames, fields } = await run({ x: real(0, 12) }, ({ x }) => x, {
    algorithm: 'pbil',
    maxEvaluations: 10,
  });
  expect(sourceOf(frames[0])).toBe('chances');
  expect(bandOf(frames[0], fields[0], 0)).toEqual({ low: 0, mean: expect.closeTo(6, 6), high: 12 });
});

// The estimates of a line's slope and intercept have the correlation −mean(x) / √mean(x²).
test.each([
  ['curvature', { methods: ['refining'] }, 2],
  ['gaussian', { algorithm: 'cma' }, 0.7],
])('the %s gives the correlation of a line’s two numbers', async (correlated, options, digits) => {
  const { interactions, linkage } = await run(LINE, lineError, { ...options, maxEvaluations: 600 });
  expect(interactions).toEqual([[0, 1, expect.closeTo(-49.5 / Math.sqrt(3283.5), digits)]]);
  expect(linkage).toMatchObject({ correlated, sentence: expect.stringContaining('b falls as a rises') });
});

test('the curvature links no numbers that act alone', async () => {
  const fitness = ({ x }) => x.reduce((sum, each, i) => sum + 10 ** i * (each - 1) ** 2 + (each - 1) ** 4, 0);
  const { interactions } = await run({ x: list(4, real(-5, 5)) }, fitness, {
    methods: ['refining'],
    maxEvaluations: 600,
  });
  expect(interactions).toEqual([]);
});
