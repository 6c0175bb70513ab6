import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nearest, thinToSlots } from '../../webview/plot/timeline.js';
import { SEEDED } from './arbitraries.js';

const anyMoments = fc
  .uniqueArray(fc.nat(10_000), { minLength: 1, maxLength: 300, size: 'max' })
  .map((counts) => counts.sort((a, b) => a - b).map((evaluations) => ({ evaluations })));

test('nearest agrees with a full search on uneven moments', () => {
  fc.assert(
    fc.property(anyMoments, fc.integer({ min: -100, max: 11_000 }), (moments, at) => {
      const distances = moments.map(({ evaluations }) => Math.abs(evaluations - at));
      expect(Math.abs(nearest(moments, at).evaluations - at)).toBe(Math.min(...distances));
    }),
    SEEDED,
  );
});

test('thinning keeps both ends and at most two moments in a slot', () => {
  fc.assert(
    fc.property(anyMoments, (moments) => {
      const kept = thinToSlots(moments, (evaluations) => evaluations / 1001);
      expect([kept[0], kept.at(-1)]).toEqual([moments[0], moments.at(-1)]);
      expect(kept.length).toBeLessThanOrEqual(20);
    }),
    SEEDED,
  );
});
