import { PROBABILITY_SCALE, type Frame } from '../../../src/records/events.js';
import { binOf, binsOf, probabilityOf } from '../../plot/bins.js';
import { shadeOf } from '../../plot/grids.js';
import { meaningOf } from '../../plot/meaning.js';
import { binsTable, bitsTable, probabilityIn, tabledBits } from '../../plot/tables.js';
import type { Theme } from '../../shell/theme.js';
import { paintAnswer } from '../toolkit/answer-strip.js';
import { bitMap } from './bit-map.js';
import { bitsPerBin, describeBin, describeBit } from './bit-reading.js';
import { colourBar } from '../toolkit/colour-bar.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import type { RunScene } from '../toolkit/scene.js';

export const heatMap: FigureKind<RunScene> = {
  name: 'heatmap',
  title: 'Every bit over time',
  picture(scene, theme): Picture {
    const { arrangement, frames, rows } = scene;
    if (rows.compete) return valueMap(scene, theme);
    const { noun } = rows;
    const { measure, note } = meaningOf(rows, frames);
    return bitMap(scene, theme, {
      levels: ({ probabilities }) => arrangement.pick(probabilities),
      describe: (frame, slot, count) => describeBin(scene, frame, slot, count),
      legend: colourBar(theme, measure, theme.palette.fill),
      paintAround: (chart) => paintAnswer(chart, scene, theme),
      table: () => binsTable(scene),
      caption: (count) =>
        (count === arrangement.count
          ? `One row for each ${noun}`
          : `A row holds ${bitsPerBin(arrangement.count, count, noun)}, and is dashed in their colours where they differ`) +
        note +
        answerNote(scene),
    });
  },
};

function answerNote({ solution }: RunScene): string {
  return solution === undefined ? '' : '; at the right, the answer';
}

const shades = new WeakMap<Uint16Array, Uint16Array>();

/** Where values share a variable's probability, their mean says nothing, so a shared row shows the highest. */
function valueMap(scene: RunScene, theme: Theme): Picture {
  const { arrangement, frames, rows } = scene;
  const { quantity, note } = meaningOf(rows, frames);
  const hasOrdering = rows.groups.some(({ first }) => rows.isPosition(first));
  const levels = (frame: Frame, count: number): Uint16Array => {
    const picked = arrangement.pick(frame.probabilities);
    if (shades.get(picked)?.length !== count) {
      const shade = (slot: number): number =>
        rows.isPosition(arrangement.bitAt(slot))
          ? picked[slot]
          : PROBABILITY_SCALE * shadeOf(probabilityOf(picked, slot));
      shades.set(picked, Uint16Array.from(binsOf(picked, count).highestBit, shade));
    }
    return shades.get(picked) as Uint16Array;
  };
  return bitMap(scene, theme, {
    levels,
    describe(frame, slot, count) {
      const bin = binOf(slot, count, arrangement.count);
      const bit = arrangement.bitAt(binsOf(arrangement.pick(frame.probabilities), count).highestBit[bin]);
      return { ...describeBit(frame, bit, rows), bin, bit };
    },
    legend: colourBar(theme, quantity, (chance) => theme.palette.fill(shadeOf(chance))),
    paintAround: (chart) => paintAnswer(chart, scene, theme),
    table: () => bitsTable(scene, tabledBits(scene), probabilityIn),
    caption: (count) =>
      (count === arrangement.count
        ? 'One row for each value, or range of values'
        : `A row shows the highest of ${bitsPerBin(arrangement.count, count, 'value')}; zoom in for each`) +
      note +
      answerNote(scene) +
      (hasOrdering ? '; an ordering’s items run from blue, first, to orange, last' : ''),
  });
}
