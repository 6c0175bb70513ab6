import { binsOf } from './bins.js';

/** Every bit gets a line up to this many; beyond it a sample says as much, for less. */
const MAX_LINES = 128;
const SAMPLE_SIZE = 50;

/** The bits that get a line: evenly spaced ones, and the lowest and the highest so that a straggler shows. */
export function followedBits(probabilities: Uint16Array): { spaced: number[]; extremes: number[] } {
  const bits = probabilities.length;
  if (bits <= MAX_LINES) return { spaced: Array.from({ length: bits }, (_, bit) => bit), extremes: [] };
  const { lowestBit, highestBit } = binsOf(probabilities, 1);
  return {
    spaced: Array.from({ length: SAMPLE_SIZE }, (_, i) => Math.round((i * (bits - 1)) / (SAMPLE_SIZE - 1))),
    extremes: [lowestBit[0], highestBit[0]],
  };
}
