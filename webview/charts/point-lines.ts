import type { Point } from '../../src/runlog/events.js';
import { countOf } from '../../src/runlog/wording.js';
import { shareOf } from '../plot/range.js';
import { nearest, thinToSlots } from '../plot/timeline.js';
import type { Theme } from '../shell/theme.js';
import { valueAt } from './axes.js';
import type { LineDataset, Picture, Reading } from './picture.js';
import { timeAxis } from './scene-axes.js';
import type { RunScene } from './scene.js';

export const LINE_SLOTS = 250;

/** What the charts of a run's points share: the time axis, the readout, and a click that goes to that moment. */
export function overPoints(
  scene: RunScene,
  theme: Theme,
  rowsOf: (point: Point) => Reading['rows'],
): Pick<Picture, 'x' | 'zoom' | 'click' | 'read'> {
  const { points, actions } = scene;
  return {
    x: timeAxis(scene, theme),
    zoom: actions && { x: actions.zoomTime },
    click: ({ scales }, pointer) => actions?.goTo(valueAt(scales.x, pointer.x)),
    read({ scales, chartArea }, pointer) {
      const point = nearest(points, valueAt(scales.x, pointer.x));
      return {
        title: `After ${countOf(point.evaluations, 'evaluation')}`,
        rows: rowsOf(point),
        moment: point,
        mark(context) {
          context.fillStyle = theme.text;
          context.fillRect(
            scales.x.getPixelForValue(point.evaluations) - 0.5,
            chartArea.top,
            1,
            chartArea.height,
          );
        },
      };
    },
  };
}

/** Thins `moments` to about `slots` places across the scene's time axis. */
export function thinned<T extends { evaluations: number }>(
  moments: T[],
  { evaluations, logTime }: RunScene,
  slots: number,
): T[] {
  return thinToSlots(moments, (at) => slots * shareOf(at, evaluations, logTime));
}

export function line(label: string, data: LineDataset['data'], colour: string, width: number): LineDataset {
  return {
    label,
    data,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: width,
    borderJoinStyle: 'bevel',
    clip: 5,
    pointRadius: 0,
  };
}
