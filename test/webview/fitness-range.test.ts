import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitnessRange } from '../../webview/plot/fitness-range.js';
import { SEEDED } from './arbitraries.js';

const climb = Array.from({ length: 41 }, (_, i) => ({ best: 60 + i, mean: 50 + 1.2 * i }));

test('any values give a finite range that is not empty', () => {
  const value = fc.option(fc.double({ noNaN: true }));
  fc.assert(
    fc.property(
      fc.array(fc.record({ best: value, mean: value })),
      fc.double({ noNaN: true }),
      (points, target) => {
        const { min, max } = fitnessRange(points, target);
        expect(max - min).toBeGreaterThan(0);
        expect(max - min).toBeLessThan(Infinity);
      },
    ),
    SEEDED,
  );
});

test('an ordinary run is shown whole', () => {
  expect(fitnessRange(climb)).toEqual({ min: 47, max: 103 });
});

test.each([-1e5, -1e9, -Number.MAX_VALUE, -Infinity])('a penalty of %d changes nothing', (penalty) => {
  const penalised = [{ best: penalty, mean: penalty }, { best: 60, mean: penalty / 10 }, ...climb];
  expect(fitnessRange(penalised)).toEqual(fitnessRange(climb));
});

test('penalties in every mean leave the best values readable', () => {
  const points = climb.map(({ best }, i) => ({ best, mean: -1e6 / 1.2 ** i }));
  expect(fitnessRange(points).min).toBeGreaterThan(50);
});

test('a penalty followed by one value is left out', () => {
  const points = [1e9, 5, 5].map((best) => ({ best, mean: null }));
  expect(fitnessRange(points)).toEqual({ min: 4, max: 6 });
});

test('steady convergence over many orders of magnitude is no penalty', () => {
  const points = Array.from({ length: 30 }, (_, i) => ({ best: 1000 / 3 ** i, mean: 2000 / 3 ** i }));
  expect(fitnessRange(points).max).toBeGreaterThan(2000);
});

test('a target is shown only when it is near', () => {
  expect(fitnessRange(climb, 120).max).toBeGreaterThan(120);
  expect(fitnessRange(climb, 10_000)).toEqual(fitnessRange(climb));
});

test('the first values of a search that closes in on zero are no penalties', () => {
  const points = (first) => [first, 1.1, 0.026, 0.004, 0.0005].map((best) => ({ best, mean: null }));
  expect(fitnessRange(points(2.3)).max).toBeGreaterThan(2.3);
  expect(fitnessRange(points(1000)).max).toBeLessThan(2);
});
