// How a frame holds the mean and the spread of each number: four words, of which those that say nothing are 0.
import type { Bands } from '../algorithms/model.js';

export const BAND_WORDS = 4;
const WORD = 2 ** 16;
const MEAN_STEPS = WORD ** 3 - 1;
/** A deviation is 2 to the power of minus its word over this, or 0 if its word is 0. */
const STEPS_PER_HALVING = 8;
/** A mean is rounded by at most 2⁻⁵ of its deviation. */
const FINER_BITS = 4;

/** All the deviations come first, and then the high, the middle and the low words of the means. */
export function packBands({ means, deviations }: Bands): Uint16Array {
  const count = means.length;
  const words = new Uint16Array(BAND_WORDS * count);
  for (let i = 0; i < count; i++) {
    const halvings = -Math.log2(deviations[i]);
    const unit = 2 ** Math.max(0, Math.floor(48 - FINER_BITS - halvings));
    const mean = Math.min(MEAN_STEPS, Math.round((means[i] * MEAN_STEPS) / unit) * unit);
    words[i] = halvings < 64 ? Math.round(halvings * STEPS_PER_HALVING) : 0;
    // Each store keeps the lowest word.
    words[count + i] = mean / WORD ** 2;
    words[2 * count + i] = mean / WORD;
    words[3 * count + i] = mean;
  }
  return words;
}

export function bandAt(words: Uint16Array, index: number): { mean: number; deviation: number } {
  const count = words.length / BAND_WORDS;
  const steps = (words[count + index] * WORD + words[2 * count + index]) * WORD + words[3 * count + index];
  return { mean: steps / MEAN_STEPS, deviation: words[index] && 2 ** (-words[index] / STEPS_PER_HALVING) };
}
