import { binsOf } from './bins.js';

/** At most `limit` (4 or more) bits: evenly spaced ones, plus the lowest and the highest so that a straggler shows. */
export function followedBits(probabilities: Uint16Array, limit: number): number[] {
  const bits = probabilities.length;
  if (bits <= limit) return Array.from({ length: bits }, (_, bit) => bit);
  const { lowestBit, highestBit } = binsOf(probabilities, 1);
  const spaced = Array.from({ length: limit - 2 }, (_, i) => Math.round((i * (bits - 1)) / (limit - 3)));
  return [...new Set([...spaced, lowestBit[0], highestBit[0]])];
}
