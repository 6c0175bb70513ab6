import type { Scale } from 'chart.js';
import { unitsOf } from '../../../src/space/units.js';
import { shortenMiddle } from '../../plot/labels.js';
import { groupBoundaries } from '../../plot/linked-rows.js';
import { clamp, type Range } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import { ANSWER_STRIP } from './answer-strip.js';
import {
  AROUND_PLOT,
  bitAt,
  bitAxis,
  evaluationsAxis,
  heightForNames,
  LABEL_LENGTH,
  namedAxis,
  namesBits,
  numberAxis,
} from './axes.js';
import type { Axis, AxisName, LineChart, Picture } from './picture.js';
import type { RunScene } from './scene.js';
import { marksOf } from './time-marks.js';

const SELECTION_MARK = { length: 6, least: 2 };
/** The room that a tick's letter needs, in pixels. */
const LETTER = { width: 6, height: 16 };
const GROUP_PIXELS = 8;
/** More lines between variables than this are drawn faintly. */
const FEW_GROUPS = 12;
/** Up to this many values, ticks name them and not their variables. */
export const NAMED_VALUES = 40;
const VALUE_LENGTH = 22;
/** On paper: the height of a row that is one dot tall, and the most rows that get one. */
const PRINT = { row: 1 / 3, mostRows: 4000 };

export function timeAxis(scene: RunScene, theme: Theme): Picture['x'] {
  return { ...evaluationsAxis(scene.evaluations, theme, scene.logTime), marks: marksOf(scene) };
}

/** The shown bits, in their order. */
export function arrangedAxis(scene: RunScene, theme: Theme): Axis {
  const { arrangement, start, rows } = scene;
  const { count, first, sorted } = arrangement;
  if (!rows.space) return bitAxis(start, theme, arrangement);
  const title = rows.noun === 'item' ? 'Item' : 'Value';
  const groups = groupsOf(scene);
  if (count <= NAMED_VALUES || sorted || groups.length === 1) {
    const labels = Array.from({ length: count }, (_, slot) => rows.labels?.[arrangement.bitAt(slot)] ?? '');
    return namedAxis(
      title,
      labels.map((label) => shortenMiddle(label, VALUE_LENGTH)),
      theme,
      first,
    );
  }
  const names = new Map(
    groups.map(({ name, min, max }) => [(min + max) / 2, shortenMiddle(name, LABEL_LENGTH)]),
  );
  const callback = (place: string | number): string | undefined => names.get(Number(place));
  return {
    ...numberAxis(`${title}s by variable`, arrangement.range, theme, { callback, autoSkip: false }, false),
    // chart.js skips ticks as if they were evenly spaced.
    afterBuildTicks(scale: Scale) {
      const across = scale.isHorizontal();
      const placesPerPixel = arrangement.count / (across ? scale.maxWidth : scale.maxHeight);
      let taken = -Infinity;
      scale.ticks = [];
      for (const [value, name] of names) {
        const reach = (placesPerPixel * (across ? (name.length + 1) * LETTER.width : LETTER.height)) / 2;
        if (value - reach < taken) continue;
        scale.ticks.push({ value });
        taken = value + reach;
      }
    },
  };
}

/** The height of a print in which each shown row has its name, or at least its own line of dots. */
export function heightForRows({ arrangement, rows }: RunScene): number {
  const { count } = arrangement;
  if (rows.space ? count <= NAMED_VALUES : namesBits(rows.labels, arrangement)) return heightForNames(count);
  return count > PRINT.mostRows ? 0 : AROUND_PLOT + Math.ceil(count * PRINT.row);
}

/** The stretch of the axis that each shown variable covers. Sorting the bits breaks the groups up. */
function groupsOf({ rows, arrangement: { range, sorted } }: RunScene): (Range & { name: string })[] {
  return (sorted ? [] : rows.groups)
    .map(({ name, first, count }) => ({
      name,
      min: clamp(first - 0.5, range),
      max: clamp(first + count - 0.5, range),
    }))
    .filter(({ min, max }) => min < max);
}

/** Draws a line between neighbouring variables, where there is room. */
export function separateVariables(
  { ctx, chartArea, scales }: LineChart,
  scene: RunScene,
  axis: AxisName,
  theme: Theme,
): void {
  const { left, top, width, height } = chartArea;
  const groups = groupsOf(scene);
  if ((axis === 'x' ? width : height) < groups.length * GROUP_PIXELS) return;
  ctx.fillStyle = axis === 'x' || groups.length > FEW_GROUPS ? theme.axis : theme.text;
  for (const { min } of groups.slice(1)) {
    const at = Math.round(scales[axis].getPixelForValue(min));
    if (axis === 'x') ctx.fillRect(at, top, 1, height);
    else ctx.fillRect(left, at, width, 1);
  }
}

/** Draws a line across a heat map between the groups that the run has found, where there is room. */
export function separateGroups({ ctx, chartArea }: LineChart, scene: RunScene, theme: Theme): void {
  const { linkage, start, rows, arrangement } = scene;
  const { left, top, width, height } = chartArea;
  const boundaries = linkage ? groupBoundaries(linkage, unitsOf(start), rows, arrangement) : [];
  if (height < boundaries.length * GROUP_PIXELS) return;
  ctx.fillStyle = theme.text;
  for (const slot of boundaries)
    ctx.fillRect(left, Math.round(top + (slot * height) / arrangement.count), width, 1);
}

export function slotAt({ arrangement: { first, count } }: RunScene, scale: Scale, pixel: number): number {
  return Math.max(0, bitAt(scale, pixel, first + count) - first);
}

/** Selects the bits that a drag along `axis` crosses. */
export function selectBits(scene: RunScene, axis: AxisName): Picture['select'] {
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
    else ctx.fillRect(right + ANSWER_STRIP.gap + ANSWER_STRIP.width + 1, top + from, length, size);
  }
}
