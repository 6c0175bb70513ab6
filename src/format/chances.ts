// The chance of each value at a moment of a run.
import { type Frame, PROBABILITY_SCALE } from '../records/events.js';
import type { Field } from '../space/field.js';
import type { SearchSpace } from '../space/search-space.js';

type Levels = Pick<Frame, 'probabilities' | 'chances'>;

/** The bits alone do not give the chances of an ordering, of shares, of a subset with a limit on its size, or of what may not apply. */
export function hasChances(field: Field, { chances }: Levels): boolean {
  return (
    chances !== undefined || (!field.guard && ((field.isScalar && !field.isPortion) || field.isPlainBits))
  );
}

/** A level for each cell: as logged, or else exactly as independent bits give it. Mind `hasChances`. */
export function chancesOf(space: SearchSpace, { probabilities, chances }: Levels): Uint16Array {
  if (chances) return chances;
  const levels = new Uint16Array(space.cells);
  for (const field of space.fields) {
    const { from, bits, cell, cells, scale } = field;
    if (field.isPlainBits) levels.set(probabilities.subarray(from, from + bits), cell);
    else if (field.isScalar)
      for (let bin = 0, before = 0; bin < cells; bin++) {
        const upTo =
          bin === cells - 1 ? 1 : chanceBelow(field, scale.firstCodeOf(scale.bins[bin + 1]), probabilities);
        levels[cell + bin] = Math.round(Math.max(0, upTo - before) * PROBABILITY_SCALE);
        before = upTo;
      }
  }
  return levels;
}

/** A smaller code shares some leading digits with `code`, then has 0 for its 1. A Gray bit says whether the digit changes. */
function chanceBelow({ from, bits }: Field, code: number, probabilities: Uint16Array): number {
  let below = 0;
  for (let i = 0, shared = 1, previous = 0; i < bits; i++) {
    const digit = Math.floor(code / 2 ** (bits - 1 - i)) % 2;
    const change = probabilities[from + i] / PROBABILITY_SCALE;
    const agrees = digit === previous ? 1 - change : change;
    if (digit === 1) below += shared * (1 - agrees);
    shared *= agrees;
    previous = digit;
  }
  return below;
}
