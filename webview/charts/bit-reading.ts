import type { Frame } from '../../src/runlog/events.js';
import { formatCount } from '../../src/runlog/wording.js';
import { binOf, binsOf, firstBitOf, probabilityOf } from '../plot/bins.js';
import { bitName, formatProbability } from '../plot/labels.js';
import type { Reading } from './figure.js';

type Words = Omit<Reading, 'mark'>;

export function describeBit(frame: Frame, bit: number, labels: string[] | undefined): Words {
  return {
    title: bitName(bit, labels),
    rows: [
      ['Probability', formatProbability(probabilityOf(frame.probabilities, bit))],
      ['Evaluations', formatCount(frame.evaluations)],
    ],
  };
}

/** Describes `bit` and the bin that it shares. A bit that stands out from the bin is named in its place. */
export function describeBin(
  frame: Frame,
  bit: number,
  count: number,
  labels: string[] | undefined,
): Words & { bin: number } {
  const { probabilities } = frame;
  const bits = probabilities.length;
  const bins = binsOf(probabilities, count);
  const bin = binOf(bit, count, bits);
  const words = describeBit(frame, bins.dissenters.get(bin) ?? bit, labels);
  const first = firstBitOf(bin, count, bits);
  const last = firstBitOf(bin + 1, count, bits) - 1;
  if (first < last) words.rows.push([`Mean of bits ${first}–${last}`, formatProbability(bins.mean[bin])]);
  return { ...words, bin };
}

export function bitsPerBin(bits: number, count: number): string {
  return `about ${formatCount(bits / count)} bits`;
}
