import type { Scale } from 'chart.js';
import type { Theme } from '../shell/theme.js';
import { bitAt, bitAxis, evaluationsAxis } from './axes.js';
import type { Axis, AxisName, LineChart, Picture } from './picture.js';
import type { RunScene } from './scene.js';

const SELECTION_MARK = { length: 6, least: 2 };

export function timeAxis({ evaluations, logTime }: RunScene, theme: Theme): Axis {
  return evaluationsAxis(evaluations, theme, logTime);
}

/** The shown bits, in their order. */
export function arrangedAxis({ arrangement, start }: RunScene, theme: Theme): Axis {
  return bitAxis(start, theme, arrangement);
}

export function slotAt({ arrangement: { first, count } }: RunScene, scale: Scale, pixel: number): number {
  return Math.max(0, bitAt(scale, pixel, first + count) - first);
}

/** Selects the bits that a drag along `axis` crosses. */
export function sweepBits(scene: RunScene, axis: AxisName): Picture['sweep'] {
  return ({ scales }, ...ends) => {
    const [from, to] = ends.map((end) => slotAt(scene, scales[axis], end[axis])).sort((a, b) => a - b);
    scene.actions?.toggleBits(
      Array.from({ length: to - from + 1 }, (_, i) => scene.arrangement.bitAt(from + i)),
    );
  };
}

/** Marks the selected bits just outside the plot, opposite their axis. */
export function markSelection(
  { ctx, chartArea }: LineChart,
  { arrangement, selected }: RunScene,
  axis: AxisName,
  theme: Theme,
): void {
  const { left, right, top, width, height } = chartArea;
  const { length, least } = SELECTION_MARK;
  const step = (axis === 'x' ? width : height) / arrangement.count;
  const size = Math.max(least, step - 1);
  let covered = -Infinity;
  ctx.fillStyle = theme.text;
  for (const slot of arrangement.slotsOf(selected)) {
    const from = (slot + 0.5) * step - size / 2;
    if (from < covered) continue;
    covered = from + size / 2;
    if (axis === 'x') ctx.fillRect(left + from, top - length - 3, size, length);
    else ctx.fillRect(right + 3, top + from, length, size);
  }
}
