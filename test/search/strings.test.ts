import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordedEvaluations } from '../../src/records/evaluations.js';
import { EvaluationLog } from '../../src/search/evaluation-log.js';
import { isSame } from '../../src/space/bits.js';
import { LONG_RUN } from '../../src/space/limits.js';
import { Population } from '../../src/space/population.js';
import { Random } from '../../src/space/random.js';

/** Random strings with random bytes between them. */
function drawStrings(bits, padding, count, random) {
  const bytes = Uint8Array.from({ length: count * (bits + padding) }, () => random.pick(2));
  return new Population(bytes, bits, bits + padding);
}

const shapes = [fc.integer({ min: 1, max: 140 }), fc.nat(15), fc.nat()] as const;

test('two strings are the same until any one bit differs, whatever lies between strings', () => {
  fc.assert(
    fc.property(...shapes, (bits, padding, seed) => {
      const random = new Random(seed);
      const [one, other] = [drawStrings(bits, padding, 2, random), drawStrings(bits, 0, 3, random)];
      const copy = other.at(2);
      copy.set(one.at(1));
      expect(isSame(one, 1, other, 2)).toBe(true);
      for (let bit = 0; bit < bits; bit++) {
        copy[bit] ^= 1;
        expect(isSame(one, 1, other, 2)).toBe(false);
        copy[bit] ^= 1;
      }
    }),
    { numRuns: 50 },
  );
});

test('logged strings read back as they were, after few changes or many, and however often they are taken', () => {
  fc.assert(
    fc.property(...shapes, (length, padding, seed) => {
      const random = new Random(seed);
      const bits = length * (1 + random.pick(3));
      const strings = drawStrings(bits, padding, 12, random);
      const log = new EvaluationLog(bits);
      const evaluations = [];
      for (let j = 0; j < strings.size; j++) {
        if (j % 3 > 0) {
          strings.at(j).set(strings.at(j - 1));
          for (let flips = random.pick(bits / 4); flips > 0; flips--) strings.at(j)[random.pick(bits)] ^= 1;
        }
        log.add(strings, j, j);
        if (j === strings.size - 1 || random.pick(4) === 0) evaluations.push(...log.take(j + 1));
      }
      const read = Array.from(recordedEvaluations({ start: { bits }, evaluations }), (each) =>
        each.bits.join(''),
      );
      expect(read).toEqual(Array.from({ length: strings.size }, (_, j) => strings.at(j).join('')));
    }),
    { numRuns: 100 },
  );
});

test.each([
  [LONG_RUN - 1, 2000],
  [LONG_RUN, 1191],
])('a run of %i evaluations records %i, whenever it was saved', (total, recorded) => {
  const strings = drawStrings(1000, 0, 2000, new Random(1));
  fc.assert(
    fc.property(fc.array(fc.nat(1999)), (savedAt) => {
      let log = new EvaluationLog(1000);
      const evaluations = [];
      for (let j = 0; j < strings.size; j++) {
        log.add(strings, j, j);
        if (!savedAt.includes(j)) continue;
        evaluations.push(...log.take(j + 1, true));
        const saved = log.save();
        (log = new EvaluationLog(1000)).restore(saved);
      }
      evaluations.push(...log.take(total));
      const isRight = Array.from(
        recordedEvaluations({ start: { bits: 1000 }, evaluations }),
        ({ evaluation, fitness, bits }, j) =>
          evaluation === j + 1 && fitness === j && Buffer.compare(bits, strings.at(j)) === 0,
      );
      expect(isRight).toEqual(Array(recorded).fill(true));
    }),
    { numRuns: 5 },
  );
});
