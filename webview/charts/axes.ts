import type { Scale, Tick } from 'chart.js';
import { formatTick, shorten } from '../plot/labels.js';
import { clamp, type Range } from '../plot/range.js';
import type { Theme } from '../shell/theme.js';
import { fontOf, type Axis } from './figure.js';

/** Charts stacked in a column line up when their vertical axes are equally wide. */
const VERTICAL_AXIS_WIDTH = 56;
/** Up to this many bits, ticks show the labels. */
const NAMED_BITS = 20;
const LABEL_LENGTH = 14;

type Ticks = NonNullable<Extract<Axis, { beginAtZero?: boolean }>['ticks']>;

export function numberAxis(title: string, range: Range, theme: Theme, ticks: Ticks = {}, grid = true): Axis {
  const font = fontOf(theme);
  return {
    type: 'linear',
    ...range,
    title: { display: true, text: title, color: theme.mutedText, font, padding: 2 },
    border: { color: theme.axis },
    grid: { color: theme.grid, tickColor: theme.axis, tickLength: 4, drawOnChartArea: grid },
    ticks: {
      color: theme.mutedText,
      font,
      maxRotation: 0,
      maxTicksLimit: 8,
      autoSkipPadding: 12,
      includeBounds: false,
      callback: (value: string | number, _: number, all: Tick[]) =>
        formatTick(
          Number(value),
          all.map((tick) => tick.value),
        ),
      ...ticks,
    },
    afterFit: (scale: Scale) => {
      if (!scale.isHorizontal()) scale.width = Math.max(scale.width, VERTICAL_AXIS_WIDTH);
    },
  };
}

export function evaluationsAxis(range: Range, theme: Theme): Axis {
  return numberAxis('Evaluations', range, theme, { precision: 0 }, false);
}

export function probabilityAxis(theme: Theme): Axis {
  return numberAxis('Probability of 1', { min: 0, max: 1 }, theme, { stepSize: 0.25 });
}

/** Bit i covers i − ½ to i + ½. */
export function bitAxis({ bits, labels }: { bits: number; labels?: string[] }, theme: Theme): Axis {
  const range = { min: -0.5, max: bits - 0.5 };
  if (bits > NAMED_BITS) return numberAxis('Bit', range, theme, { precision: 0 }, false);
  const callback = (bit: string | number): string =>
    shorten(labels?.[Number(bit)] || String(bit), LABEL_LENGTH);
  return {
    ...numberAxis(
      'Bit',
      range,
      theme,
      { callback, maxTicksLimit: NAMED_BITS, autoSkipPadding: 2, maxRotation: labels ? 50 : 0 },
      false,
    ),
    afterBuildTicks: (scale: Scale) => {
      scale.ticks = Array.from({ length: bits }, (_, value) => ({ value }));
    },
  };
}

export function valueAt(scale: Scale, pixel: number): number {
  return scale.getValueForPixel(pixel) ?? scale.min;
}

export function bitAt(scale: Scale, pixel: number, bits: number): number {
  return clamp(Math.round(valueAt(scale, pixel)), { min: 0, max: bits - 1 });
}
