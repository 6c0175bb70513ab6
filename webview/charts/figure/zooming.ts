import { valueAtShare } from '../../plot/range.js';
import type { AxisName, LineChart, Picture, Position } from '../toolkit/picture.js';

export const AXES = ['x', 'y'] as const;

export interface Shown {
  chart: LineChart;
  picture: Picture;
}

/** Zooms or pans: `map` gives the pixel whose value becomes each end of an axis. */
export type Mover = (map: (axis: AxisName, pixel: number) => number) => void;

/** Remembers the present axes, so that a whole drag is measured from where it began. */
export function moverOf({ chart, picture }: Shown): Mover {
  const axes = AXES.map((axis) => {
    const scale = chart.scales[axis];
    const { min, max } = scale;
    return {
      axis,
      min,
      max,
      log: scale.type === 'logarithmic',
      from: scale.getPixelForValue(min),
      to: scale.getPixelForValue(max),
    };
  });
  return (map) => {
    for (const { axis, min, max, log, from, to } of axes) {
      const valueAt = (pixel: number): number =>
        valueAtShare((map(axis, pixel) - from) / (to - from), { min, max }, log);
      picture.zoom?.[axis]?.({ min: valueAt(from), max: valueAt(to) });
    }
  };
}

/** Over an axis, only that axis zooms. */
export function zoomAbout(shown: Shown, centre: Position, factor: number): void {
  const { left, bottom } = shown.chart.chartArea;
  const held = { x: centre.x < left, y: centre.y > bottom };
  moverOf(shown)((axis, pixel) => (held[axis] ? pixel : centre[axis] + (pixel - centre[axis]) * factor));
}
