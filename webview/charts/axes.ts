import type { Scale, Tick } from 'chart.js';
import { Arrangement } from '../plot/arrangement.js';
import { formatTick, shorten } from '../plot/labels.js';
import { clamp, type Range } from '../plot/range.js';
import type { Theme } from '../shell/theme.js';
import { fontOf, type Axis } from './figure.js';

/** Charts stacked in a column line up when their vertical axes are equally wide. */
const VERTICAL_AXIS_WIDTH = 56;
/** Up to this many bits, ticks show the labels. */
export const NAMED_BITS = 20;
export const LABEL_LENGTH = 14;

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

export function evaluationsAxis(range: Range, theme: Theme, log = false): Axis {
  const axis = numberAxis('Evaluations', range, theme, { precision: 0 }, false);
  // chart.js crowds a log axis with ticks, so only the round ones stay.
  const afterBuildTicks = (scale: Scale): void => {
    const leading = range.max / range.min > 300 ? /^1e/ : /^[125]e/;
    const round = scale.ticks.filter(({ value }) => leading.test(value.toExponential()));
    if (round.length >= 2) scale.ticks = round.map(({ value }) => ({ value }));
  };
  return log ? ({ ...axis, type: 'logarithmic', afterBuildTicks } as Axis) : axis;
}

export function probabilityAxis(theme: Theme): Axis {
  return numberAxis('Probability of 1', { min: 0, max: 1 }, theme, { stepSize: 0.25 });
}

/** Bit i covers i − ½ to i + ½. */
export function bitAxis(
  { bits, labels }: { bits: number; labels?: string[] },
  theme: Theme,
  arrangement = new Arrangement(bits),
): Axis {
  const { range, count, first, sorted } = arrangement;
  if (count > NAMED_BITS)
    return numberAxis(sorted ? 'Place in the order' : 'Bit', range, theme, { precision: 0 }, false);
  const callback = (place: string | number): string => {
    const bit = arrangement.bitAt(Number(place) - first);
    return shorten(labels?.[bit] || String(bit), LABEL_LENGTH);
  };
  const ticks = { callback, maxTicksLimit: NAMED_BITS, autoSkipPadding: 2, maxRotation: labels ? 50 : 0 };
  return {
    ...numberAxis('Bit', range, theme, ticks, false),
    afterBuildTicks: (scale: Scale) => {
      scale.ticks = Array.from({ length: count }, (_, slot) => ({ value: first + slot }));
    },
  };
}

export function valueAt(scale: Scale, pixel: number): number {
  return scale.getValueForPixel(pixel) ?? scale.min;
}

export function bitAt(scale: Scale, pixel: number, bits: number): number {
  return clamp(Math.round(valueAt(scale, pixel)), { min: 0, max: bits - 1 });
}
