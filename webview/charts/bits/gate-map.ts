import { formatCount } from '../../../src/format/wording.js';
import type { Frame } from '../../../src/records/events.js';
import { binOf, firstBitOf } from '../../plot/bins.js';
import { countGates, GATE_PHRASES, gateLevels, gateOf, gatePhrase } from '../../plot/gates.js';
import { bitsTable, columnBits } from '../../plot/tables.js';
import { during } from '../../plot/timeline.js';
import { bitMap } from './bit-map.js';
import { bitsPerBin } from './bit-reading.js';
import { swatch } from '../toolkit/legend.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import type { RunScene } from '../toolkit/scene.js';

export const gateMap: FigureKind<RunScene> = {
  name: 'gates',
  title: 'Open gates',
  picture(scene, theme): Picture {
    const { arrangement, frames } = scene;
    const { count } = arrangement;
    const gated = frames.filter(({ paths }) => paths);
    const shut = new Int8Array(scene.rows.count);
    const pathsOf = (frame: Frame): Int8Array => arrangement.pick(frame.paths ?? shut);
    return bitMap(scene, theme, {
      levels: (frame, rows) => gateLevels(pathsOf(frame), rows),
      legend: GATE_PHRASES.map((phrase, i) => swatch(phrase, theme.palette.fill(i / 2))),
      caption: (rows) =>
        (rows === count
          ? `Each ${scene.rows.noun} learns only while its gate is open`
          : `A row holds ${bitsPerBin(count, rows, scene.rows.noun)}; the stronger its colour, the more are open`) +
        (gated.length === frames.length ? '' : '; there is no gate while cumulation is off'),
      describe(frame, slot, rows) {
        const bit = arrangement.bitAt(slot);
        const bin = binOf(slot, rows, count);
        const [from, to] = [bin, bin + 1].map((row) => firstBitOf(row, rows, count));
        const { up, down } = countGates(pathsOf(frame), from, to);
        const lines: [string, string][] = [
          ['Gate', gatePhrase(frame, bit)],
          ['Evaluations', formatCount(frame.evaluations)],
        ];
        if (to - from > 1) lines.push(['Open in this row', `${up + down} of ${to - from}`]);
        return { title: scene.rows.nameOf(bit), rows: lines, bin, bit };
      },
      table() {
        const bits = columnBits(scene);
        if (bits)
          return bitsTable({ ...scene, frames: gated }, bits, ({ paths = shut }, bit) => gateOf(paths[bit]));
        return {
          columns: ['Evaluations', ...GATE_PHRASES],
          rows: during(gated, scene.evaluations).map((frame) => {
            const { up, down } = countGates(pathsOf(frame));
            return [frame.evaluations, down, count - up - down, up];
          }),
        };
      },
    });
  },
};
