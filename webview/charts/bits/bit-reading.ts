import { formatCount } from '../../../src/format/wording.js';
import type { Frame } from '../../../src/records/events.js';
import { binOf, binsOf, firstBitOf, probabilityOf } from '../../plot/bins.js';
import { formatProbability } from '../../plot/labels.js';
import { meaningOf } from '../../plot/meaning.js';
import type { Rows } from '../../plot/rows.js';
import type { Reading } from '../toolkit/picture.js';
import type { RunScene } from '../toolkit/scene.js';

type Words = Omit<Reading, 'mark'>;

export function describeBit(frame: Frame, bit: number, rows: Rows): Words {
  return {
    title: rows.nameOf(bit),
    rows: [
      rows.read(bit, probabilityOf(frame.probabilities, bit), meaningOf(rows, [frame]).quantity),
      ['Evaluations', formatCount(frame.evaluations)],
    ],
  };
}

/** Describes the bit in `slot` and the bin that it shares. If the bin has an outlier, that bit is described instead. */
export function describeBin(
  { arrangement, rows }: RunScene,
  frame: Frame,
  slot: number,
  count: number,
): Words & { bin: number; bit: number } {
  const bins = binsOf(arrangement.pick(frame.probabilities), count);
  const bin = binOf(slot, count, arrangement.count);
  const bit = arrangement.bitAt(bins.dissenters.get(bin) ?? slot);
  const words = describeBit(frame, bit, rows);
  const first = firstBitOf(bin, count, arrangement.count);
  const last = firstBitOf(bin + 1, count, arrangement.count) - 1;
  const members =
    arrangement.sorted || rows.space
      ? `${last - first + 1} ${rows.noun}s`
      : `bits ${arrangement.bitAt(first)}–${arrangement.bitAt(last)}`;
  if (first < last) words.rows.push([`Mean of ${members}`, formatProbability(bins.mean[bin])]);
  return { ...words, bin, bit };
}

export function bitsPerBin(bits: number, count: number, noun = 'bit'): string {
  return `about ${formatCount(bits / count)} ${noun}s`;
}
