import type { Table } from '../../src/extension/chart-protocol.js';
import type { Frame } from '../../src/runlog/events.js';
import { binsOf, firstBitOf, probabilityOf } from './bins.js';
import { bitName } from './labels.js';

/** About as many as a chart has room for. A whole run's CSV has every bit. */
const MAX_COLUMNS = 256;

/** One row for each frame, and one column for each of `bits`. */
export function bitsTable(frames: Frame[], bits: number[], labels: string[] | undefined): Table {
  return {
    columns: ['Evaluations', ...bits.map((bit) => bitName(bit, labels))],
    rows: frames.map(({ evaluations, probabilities }) => [
      evaluations,
      ...bits.map((bit) => probabilityOf(probabilities, bit)),
    ]),
  };
}

/** The same for every bit; where there are too many, a column is the mean of its neighbours. */
export function binsTable(frames: Frame[], labels: string[] | undefined): Table {
  const bits = frames[0].probabilities.length;
  if (bits <= MAX_COLUMNS) return bitsTable(frames, [...frames[0].probabilities.keys()], labels);
  const first = (bin: number): number => firstBitOf(bin, MAX_COLUMNS, bits);
  return {
    columns: [
      'Evaluations',
      ...Array.from({ length: MAX_COLUMNS }, (_, bin) => `Mean of bits ${first(bin)}–${first(bin + 1) - 1}`),
    ],
    rows: frames.map(({ evaluations, probabilities }) => [
      evaluations,
      ...binsOf(probabilities, MAX_COLUMNS).mean,
    ]),
  };
}
