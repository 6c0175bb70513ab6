import type { Scale, Tick } from 'chart.js';
import { range as steps } from 'd3-array';
import { Arrangement } from '../../plot/arrangement.js';
import { binCount } from '../../plot/bins.js';
import { formatTick, shortenMiddle } from '../../plot/labels.js';
import { clamp, type Range } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import type { Axis, AxisName, LineChart } from './picture.js';
import { FONT_SIZE } from './text.js';

/** Charts stacked in a column line up when their vertical axes are equally wide. */
export const VERTICAL_AXIS_WIDTH = 56;
/** Up to this many bits, each has a tick. */
export const NAMED_BITS = 20;
/** The height that a row needs for its name. */
const NAME_PIXELS = 12.5;
/** The height of a chart's legends and its horizontal axis. */
export const AROUND_PLOT = 130;
const LONGEST_TITLE = 26;
export const LABEL_LENGTH = 14;
/** More than any axis has room for, and few enough to measure. */
const MOST_NAMES = 128;

type Ticks = NonNullable<Extract<Axis, { beginAtZero?: boolean }>['ticks']>;

export function numberAxis(
  title: string | string[],
  range: Range,
  theme: Theme,
  ticks: Ticks = {},
  grid = true,
): Axis {
  const font = { family: theme.fontFamily, size: FONT_SIZE };
  return {
    type: 'linear',
    ...range,
    title: { display: true, text: title, color: theme.mutedText, font, padding: 2 },
    border: { color: theme.axis },
    grid: { color: theme.grid, tickColor: theme.axis, tickLength: 4, drawOnChartArea: grid },
    ticks: {
      color: theme.mutedText,
      font: { ...font, lineHeight: 1 },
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
      // The last label overflows into the chart's padding, so that all plots end at the same edge.
      if (scale.isHorizontal()) scale.paddingRight = 0;
      else scale.width = Math.max(scale.width, VERTICAL_AXIS_WIDTH);
    },
  };
}

/** For counts. chart.js crowds a log axis with ticks, so only the round ones stay. */
export function logAxis(title: string, range: Range, theme: Theme): Axis {
  const afterBuildTicks = (scale: Scale): void => {
    const leading = range.max / range.min > 300 ? /^1e/ : /^[125]e/;
    const round = scale.ticks.filter(({ value }) => leading.test(value.toExponential()));
    if (round.length >= 2) scale.ticks = round.map(({ value }) => ({ value }));
  };
  return { ...countAxis(title, range, theme), type: 'logarithmic', afterBuildTicks } as Axis;
}

function countAxis(title: string, range: Range, theme: Theme): Axis {
  return numberAxis(title, range, theme, { precision: 0 }, false);
}

export function evaluationsAxis(range: Range, theme: Theme, log = false): Axis {
  return (log ? logAxis : countAxis)('Evaluations', range, theme);
}

export function withTicks(axis: Axis, values: number[]): Axis {
  return {
    ...axis,
    afterBuildTicks: (scale: Scale) => void (scale.ticks = values.map((value) => ({ value }))),
  };
}

/** Name i covers `first` + i, and half a step to each side. */
export function namedAxis(title: string, names: string[], theme: Theme, first = 0): Axis {
  const span = { min: first - 0.5, max: first + Math.max(1, names.length) - 0.5 };
  const callback = (place: string | number): string => names[Number(place) - first];
  const maxRotation = names.some((name) => name.length > 2) ? 90 : 0;
  const ticks = { callback, maxTicksLimit: names.length, autoSkipPadding: maxRotation ? 0 : 4, maxRotation };
  return withTicks(
    numberAxis(title, span, theme, ticks, false),
    steps(first, first + names.length, Math.ceil(names.length / MOST_NAMES) || 1),
  );
}

/** The height of a chart whose vertical axis shows each of `count` names, or as many as any axis does. */
export function heightForNames(count: number): number {
  return AROUND_PLOT + Math.ceil(NAME_PIXELS * Math.min(count, MOST_NAMES));
}

export function probabilityAxis(theme: Theme, title = 'Probability of 1'): Axis {
  // A title of two parts is longer than a plot is tall, so each gets a line.
  const lines = title.length > LONGEST_TITLE ? title.split(/(?<=,) /) : title;
  return numberAxis(lines, { min: 0, max: 1 }, theme, { stepSize: 0.25 });
}

/** How many bins `count` things get along an axis. A print or a fine screen has several dots to a pixel, and all are used. */
export function binsAlong(
  { chartArea, currentDevicePixelRatio }: LineChart,
  axis: AxisName,
  count: number,
): number {
  return binCount(count, Math.floor(chartArea[axis === 'x' ? 'width' : 'height'] * currentDevicePixelRatio));
}

/** Whether ticks name single bits, as many as fit. Plain indices in order read better as a scale. */
export function namesBits(labels: string[] | undefined, { count, sorted }: Arrangement): boolean {
  return count <= (labels || sorted ? MOST_NAMES : NAMED_BITS);
}

/** Bit i covers i − ½ to i + ½. */
export function bitAxis(
  { bits, labels }: { bits: number; labels?: string[] },
  theme: Theme,
  arrangement = new Arrangement(bits),
): Axis {
  const { range, count, first, sorted } = arrangement;
  if (!namesBits(labels, arrangement)) return countAxis(sorted ? 'Place in the order' : 'Bit', range, theme);
  const shown = Array.from({ length: count }, (_, slot) => arrangement.bitAt(slot));
  return namedAxis(
    'Bit',
    shown.map((bit) => shortenMiddle(labels?.[bit] || String(bit), LABEL_LENGTH)),
    theme,
    first,
  );
}

export function valueAt(scale: Scale, pixel: number): number {
  return scale.getValueForPixel(pixel) ?? scale.min;
}

export function bitAt(scale: Scale, pixel: number, bits: number): number {
  return clamp(Math.round(valueAt(scale, pixel)), { min: 0, max: bits - 1 });
}
