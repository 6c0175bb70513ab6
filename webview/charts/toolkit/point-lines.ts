import { countOf } from '../../../src/format/wording.js';
import type { Point } from '../../../src/records/events.js';
import { nearest } from '../../plot/timeline.js';
import type { Theme } from '../../shell/theme.js';
import { valueAt } from './axes.js';
import { uprightMark } from './marks.js';
import type { Picture, Reading } from './picture.js';
import { timeAxis } from './scene-axes.js';
import type { RunScene } from './scene.js';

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
    read(chart, pointer) {
      const point = nearest(points, valueAt(chart.scales.x, pointer.x));
      return {
        title: `After ${countOf(point.evaluations, 'evaluation')}`,
        rows: rowsOf(point),
        moment: point,
        mark: uprightMark(chart, chart.scales.x.getPixelForValue(point.evaluations), theme),
      };
    },
  };
}
