import { PATH_SCALE } from '../../../src/records/events.js';
import { gatePhrase } from '../../plot/gates.js';
import type { BitValue } from '../../plot/tables.js';
import { numberAxis } from '../toolkit/axes.js';
import { bitLines, shadeGuide } from './bit-lines.js';
import { describeBit } from './bit-reading.js';
import type { FigureKind } from '../toolkit/picture.js';
import type { RunScene } from '../toolkit/scene.js';

/** A frame holds no path beyond this many thresholds. */
const REACH = 128 / PATH_SCALE;

const pathIn: BitValue = ({ paths }, bit) => (paths?.[bit] ?? 0) / PATH_SCALE;

export const gatePaths: FigureKind<RunScene> = {
  name: 'paths',
  title: 'Paths against their thresholds',
  picture: (scene, theme) =>
    bitLines(scene, theme, {
      y: numberAxis('Path ÷ threshold', { min: -REACH, max: REACH }, theme, {
        stepSize: 1,
        maxTicksLimit: 9,
      }),
      valueOf: pathIn,
      note: `shaded: the gate is shut; cut off at ±${REACH}`,
      describe(frame, bit) {
        const { title, rows } = describeBit(frame, bit, scene.rows);
        return {
          title,
          rows: [
            ['Path ÷ threshold', pathIn(frame, bit).toFixed(2)],
            ['Gate', gatePhrase(frame, bit)],
            ...rows,
          ],
        };
      },
      paintGuide({ ctx, chartArea, scales }) {
        const [top, bottom] = [1, -1].map((value) => scales.y.getPixelForValue(value));
        ctx.beginPath();
        ctx.rect(chartArea.left - 2, top, chartArea.width + 4, bottom - top);
        shadeGuide(ctx, theme);
      },
    }),
};
