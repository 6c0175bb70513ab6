import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Objective, Point } from '../../src/space/objectives.js';
import { describeScale, scaleOf, shareOf, volumeCurveOf } from '../../src/statistics/front-scale.js';
import { hypervolume } from '../../src/statistics/hypervolume.js';

const SEEDED = { seed: 25, numRuns: 400 };
const OBJECTIVES: Objective[] = [
  { name: 'accuracy', goal: 'maximize' },
  { name: 'features', goal: 'minimize' },
];

const pointsOf = (value: fc.Arbitrary<number>, count: number) =>
  fc.array(fc.array(value, { minLength: count, maxLength: count }), { minLength: 1, maxLength: 9 });

function byInclusionAndExclusion(points: Point[], reference: Point): number {
  let total = 0;
  for (let set = 1; set < 2 ** points.length; set++) {
    const chosen = points.filter((_, i) => (set >> i) & 1);
    const sides = reference.map((end, k) => Math.max(0, end - Math.max(...chosen.map((point) => point[k]))));
    total += (chosen.length % 2 ? 1 : -1) * sides.reduce((a, b) => a * b);
  }
  return total;
}

test.each([2, 3, 4, 5])(
  'the hypervolume of %d objectives is exact, with ties and points beyond the reference',
  (count) => {
    const reference = [5, 6, 4, 5, 6].slice(0, count);
    fc.assert(
      fc.property(pointsOf(fc.integer({ min: -1, max: 6 }), count), (points) => {
        expect(hypervolume(points, reference)).toBe(byInclusionAndExclusion(points, reference));
      }),
      SEEDED,
    );
  },
);

test('a scale holds every point in any units, and each point counts', () => {
  const value = fc.double({ min: -1e300, max: 1e300, noNaN: true });
  fc.assert(
    fc.property(pointsOf(value, 2), (points) => {
      const scale = scaleOf(OBJECTIVES, points)!;
      for (const point of points) {
        expect(point[0] <= scale.ideal[0] && point[1] >= scale.ideal[1]).toBe(true);
        expect(shareOf([point], scale)).toBeGreaterThan(0.001);
      }
      expect(shareOf(points, scale)).toBeLessThanOrEqual(1);
    }),
    SEEDED,
  );
});

test('a run’s curve is on the scale of its latest front, which is stated in the user’s units', () => {
  const frontOf = (evaluations: number, values: number[]): any => ({
    evaluations,
    values: Float64Array.from(values),
    found: new Float64Array(values.length / 2),
  });
  const run = {
    fronts: [frontOf(1, [0.1, 30]), frontOf(5, [0.7, 8])],
    liveFront: frontOf(9, [0.9, 10, 0.5, 0]),
  };
  const { scale, evaluations, shares } = volumeCurveOf(OBJECTIVES, run)!;
  expect(describeScale(OBJECTIVES, scale)).toContain('accuracy from 0.46 to 0.9 and features from 11 to 0');
  expect(evaluations).toEqual([1, 5, 9]);
  expect(shares).toEqual([0, expect.closeTo((6 * 3) / 121), expect.closeTo(21 / 121)]);
  expect(volumeCurveOf(OBJECTIVES, {})).toBeUndefined();
});
