import type { Point } from '../../../src/records/events.js';
import { wasEverOn } from '../../../src/records/steering.js';
import { formatProbability } from '../../plot/labels.js';
import { meaningOf } from '../../plot/meaning.js';
import {
  BAND_DEVIATIONS,
  bandBit,
  neutralBand,
  placementsOf,
  sharedInitial,
  sincePlaced,
} from '../../plot/neutral-band.js';
import { bandStretches, hasBand, showsOneString, stripOf } from '../../plot/phases.js';
import type { Range } from '../../plot/range.js';
import { probabilityIn } from '../../plot/tables.js';
import { during, thinToSlots, within } from '../../plot/timeline.js';
import type { Theme } from '../../shell/theme.js';
import { probabilityAxis } from '../toolkit/axes.js';
import { bitLines, shadeGuide } from './bit-lines.js';
import { describeBit } from './bit-reading.js';
import type { FigureKind, LineChart, Picture } from '../toolkit/picture.js';
import type { RunScene } from '../toolkit/scene.js';

const NARROWEST_BAND_PIXELS = 6;
const LOCAL_SEARCH_FADE = 0.58;

export const trajectories: FigureKind<RunScene> = {
  name: 'trajectories',
  title: 'Trajectories',
  picture(scene, theme): Picture {
    const { start, rows, points, frames, selected, steering } = scene;
    // The papers' rule goes on through a change of hold. Others, and a run with a `start`, move to a known solution.
    const hasRule = start.options.learningRate !== undefined;
    const lostAt = hasRule
      ? start.start
        ? 0
        : Infinity
      : (steering.find(({ changes }) => changes.hold)?.evaluations ?? Infinity);
    const isKnown = ({ evaluations }: Point): boolean => evaluations < lostAt;
    const drifts = rows.areBits && points.some((point) => point.drift > 0 && isKnown(point));
    const placements = drifts ? placementsOf(scene).filter(({ evaluations }) => evaluations < lostAt) : [];
    const initial = drifts ? sharedInitial(start.options.initial, selected) : undefined;
    const banded = bandBit(placements, selected, rows.count);
    const bandAt = (point: Point, bit = banded.bit): Range => {
      const since = sincePlaced(placements, bit, sharedInitial(start.options.initial, [bit]) ?? 0.5, point);
      return neutralBand(since.initial, since.drift);
    };
    const like = banded.isShared ? '' : ` in place of ${rows.labels?.[banded.bit] || `bit ${banded.bit}`}`;
    const caveat = wasEverOn(scene, 'cumulation') ? ' without the gate' : '';
    const when = scene.current.phase ? ' while learning' : '';
    const picture = bitLines(scene, theme, {
      y: probabilityAxis(theme, meaningOf(rows, frames).measure),
      valueOf: probabilityIn,
      note:
        initial === undefined
          ? ''
          : `shaded: a neutral bit${like}${caveat}${when}, ±${BAND_DEVIATIONS}\u00a0SD`,
      describe(frame, bit) {
        const words = describeBit(frame, bit, rows);
        const { min, max } = bandAt(frame, bit);
        if (drifts && hasBand(frame) && isKnown(frame))
          words.rows.push([`Neutral band${caveat}`, [min, max].map(formatProbability).join('–')]);
        return words;
      },
      paintOver: (chart) => fadeLocalSearch(chart, scene, theme),
      paintGuide({ ctx, scales: { x, y } }) {
        if (initial === undefined) return;
        // Two pixels past the plot, so that the outline of the band's right end is clipped away.
        const leftOf = (at: number): number => x.getPixelForValue(at) + (at >= x.max ? 2 : 0);
        ctx.beginPath();
        for (const stretch of bandStretches(within(points, scene.evaluations).filter(isKnown))) {
          const shown = thinToSlots(stretch, (at) => x.getPixelForValue(at));
          const [first, last] = [shown[0], shown[shown.length - 1]].map(({ evaluations }) =>
            leftOf(evaluations),
          );
          if (last - first < NARROWEST_BAND_PIXELS) continue;
          ctx.moveTo(first, y.getPixelForValue(bandAt(shown[0]).max));
          for (const edge of ['max', 'min'] as const) {
            for (const point of shown)
              ctx.lineTo(leftOf(point.evaluations), y.getPixelForValue(bandAt(point)[edge]));
            shown.reverse();
          }
        }
        shadeGuide(ctx, theme);
      },
    });
    return {
      ...picture,
      caption: (chart) =>
        picture.caption(chart) + (points.some(showsOneString) ? '; faint: not\u00a0learning' : ''),
      table() {
        const table = picture.table();
        if (initial === undefined) return table;
        table.columns.push(`Neutral band${caveat}, low`, `Neutral band${caveat}, high`);
        during(frames, scene.evaluations).forEach((frame, row) => {
          const { min, max } = bandAt(frame);
          table.rows[row].push(...(hasBand(frame) && isKnown(frame) ? [min, max] : [null, null]));
        });
        return table;
      },
    };
  },
};

/** Lines that follow one string only jump between the margins, which would hide the stretches of learning. */
function fadeLocalSearch(
  { ctx, chartArea, scales }: LineChart,
  { points, evaluations }: RunScene,
  theme: Theme,
): void {
  const moments = within(points, evaluations).map((point) =>
    showsOneString(point) ? point : { ...point, phase: 'learning' },
  );
  const { phases } = stripOf(moments, (at) => Math.round(scales.x.getPixelForValue(at)));
  ctx.save();
  ctx.globalAlpha = LOCAL_SEARCH_FADE;
  ctx.fillStyle = theme.background;
  for (const { phase, min, max } of phases)
    if (phase !== 'learning') ctx.fillRect(min, chartArea.top - 1, max - min, chartArea.height);
  ctx.restore();
}
