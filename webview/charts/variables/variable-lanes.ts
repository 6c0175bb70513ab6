import { range } from 'd3-array';
import { countOf } from '../../../src/format/wording.js';
import { type Frame, PROBABILITY_SCALE } from '../../../src/records/events.js';
import type { Field } from '../../../src/space/field.js';
import { isPartition } from '../../../src/space/kinds/groups.js';
import { ABSENT, type Favour, middleBins, shareApplying, whereApplying } from '../../plot/favourites.js';
import { placeSolution } from '../../plot/grids.js';
import { favouriteGroups } from '../../plot/group-lane.js';
import { formatProbability, shorten, shortenMiddle } from '../../plot/labels.js';
import { type Histogram, laneOf } from '../../plot/lanes.js';
import { meaningOf } from '../../plot/meaning.js';
import type { RowGroup, Rows } from '../../plot/rows.js';
import { during, nearest } from '../../plot/timeline.js';
import type { Theme } from '../../shell/theme.js';
import { AROUND_PLOT, bitAt, namedAxis, valueAt } from '../toolkit/axes.js';
import { heldSuffixes } from '../toolkit/held-marks.js';
import { swatch } from '../toolkit/legend.js';
import { uprightMark } from '../toolkit/marks.js';
import type { FigureKind, LineChart, Picture } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { fitText, FONT_SIZE, setFont } from '../toolkit/text.js';

const MOST_LANES = 16;
/** Longer subsets and orderings read better with a row for each item. */
export const MOST_ITEMS = 24;
const NAME_LENGTH = 24;
const PRINTED_LANE = 22;
/** Text must be legible on the fullest colour. */
const OPACITY = 0.35;
/** A favourite is named from this strength. */
const CLEAR = 0.5;
const LEAST_TEXT_PIXELS = 24;
const LINE_HEIGHT = FONT_SIZE + 1;
const READ_ROWS = 12;

/** A lane at one moment. `from` and `to` are the part of its height that is filled, from 0 at the bottom. */
export interface Slice {
  text: string;
  /** In most solutions the variable does not apply. */
  isAbsent?: boolean;
  isAnswer: boolean;
  strength: number;
  from: number;
  to: number;
}

/** A variable or a group of a partition, with what its ribbon names. A number has no ribbon. */
export type Strip = RowGroup & { favourite?: Favour; items: number };

export function stripsOf({ groups }: Rows): Strip[] {
  return groups.flatMap((each): Strip | Strip[] => {
    const { name, field, count } = each;
    if (!isPartition(field))
      return { ...each, favourite: laneOf(field).favourite, items: field.isScalar ? 1 : count };
    const { items, groups: k } = field.variable;
    return range(k).map((group) => ({
      ...each,
      name: `${name}[${group}]`,
      favourite: (_, chances) => favouriteGroups(field, chances)[group],
      items: items.length / k,
    }));
  });
}

/** A few variables that are not all continuous numbers, which have their bands. */
export function suitsLanes(rows: Rows): boolean {
  if (rows.groups.length > MOST_LANES) return false;
  const strips = stripsOf(rows);
  return (
    (rows.compete || strips.some(({ field }) => isPartition(field))) &&
    strips.length > 1 &&
    strips.length <= MOST_LANES &&
    strips.some(({ field }) => !field.scale.range?.isFine) &&
    strips.every(({ items }) => items <= MOST_ITEMS)
  );
}

/** A lane for each variable: a ribbon that names the favourite value, or for a number a band between its bounds. */
export const variableLanes: FigureKind<RunScene> = {
  name: 'lanes',
  title: 'Variables over time',
  picture(scene, theme): Picture {
    const { rows, frames, solution, actions } = scene;
    const [{ space }, groups] = [rows, stripsOf(rows)];
    const placed = space && solution !== undefined ? placeSolution(space, solution) : undefined;
    const answer = placed && Uint16Array.from(placed.cells, (cell) => cell * PROBABILITY_SCALE);
    const slicers = groups.map((strip) => slicerOf(strip, answer));
    const suffixOf = heldSuffixes(scene);
    const names = groups.map(({ name, field }) => {
      const value =
        placed &&
        isNumber(field) &&
        field.appliesIn(placed.genes) &&
        laneOf(field).histogram?.(field).answerIn(placed.genes).text;
      return laneName(name) + (value ? ` = ${value}` : '') + suffixOf(field);
    });
    const { note } = meaningOf(rows, frames);
    const frameAt = ({ scales }: LineChart, x: number): Frame => nearest(frames, valueAt(scales.x, x));
    const laneAt = ({ scales }: LineChart, y: number): number => bitAt(scales.y, y, groups.length);
    return {
      ...overPoints(scene, theme, () => []),
      ...laneLayout(names, theme),
      legend: answer && [
        swatch('As in the answer', theme.palette.fill(1)),
        swatch('Another value', theme.palette.fill(0)),
      ],
      paint(chart) {
        const { left, width } = chart.chartArea;
        const columns = Array.from({ length: Math.ceil(width) }, (_, x) => frameAt(chart, left + x + 0.5));
        const starts = [...columns.keys()].filter((x) => columns[x] !== columns[x - 1]);
        groups.forEach(({ field }, lane) => {
          const stretches = starts.map((x, i) => ({
            ...slicers[lane](columns[x]),
            left: Math.round(left) + x,
            right: Math.round(left) + (starts[i + 1] ?? columns.length),
          }));
          paintLane(chart, stretches, lane, groups.length, !isNumber(field), theme);
        });
      },
      caption: () =>
        'The leading value, or a number’s middle 80% between its bounds; fainter where the lead is less clear' +
        (groups.some(({ field }) => field.guard) ? `; “${ABSENT}” where most solutions lack it` : '') +
        note,
      click(chart, pointer) {
        const { first, count } = groups[laneAt(chart, pointer.y)];
        actions?.toggleBits(Array.from({ length: count }, (_, row) => first + row));
      },
      read(chart, pointer) {
        const [lane, frame] = [laneAt(chart, pointer.y), frameAt(chart, pointer.x)];
        const { name, field } = groups[lane];
        const bars = isNumber(field) ? undefined : laneOf(field).histogram?.(field);
        const levels = (bars?.names ?? []).map((value, bar) => ({
          value,
          level: bars?.probabilityAt(bar, frame.chances as Uint16Array) ?? 0,
        }));
        const absent = 1 - shareApplying(field, frame.chances);
        if (absent > 0 && field.guard) levels.push({ value: ABSENT, level: absent });
        return {
          title: `${name} after ${countOf(frame.evaluations, 'evaluation')}`,
          rows: bars
            ? levels
                .sort((a, b) => b.level - a.level)
                .slice(0, READ_ROWS)
                .map(({ value, level }) => [shorten(value, 80), formatProbability(level)])
            : [
                [
                  isNumber(field) ? 'Middle 80%' : isPartition(field) ? 'Likeliest' : 'By mean position',
                  shorten(slicers[lane](frame).text, 200),
                ],
              ],
          moment: frame,
          mark: uprightMark(chart, pointer.x, theme),
        };
      },
      table: () => ({
        columns: ['Evaluations', ...groups.map(({ name }) => name)],
        rows: during(frames, scene.evaluations).map((frame) => [
          frame.evaluations,
          ...groups.map(({ field }, lane) => {
            const { text, strength } = slicers[lane](frame);
            return isNumber(field) || strength > CLEAR ? text : null;
          }),
        ]),
      }),
    };
  },
};

export const laneName = (name: string): string => shortenMiddle(name, NAME_LENGTH);

export function laneLayout(names: string[], theme: Theme): Pick<Picture, 'y' | 'steps' | 'printHeight'> {
  const y = namedAxis('', names, theme);
  return {
    y: {
      ...y,
      reverse: true,
      title: { display: false },
      ticks: { ...y.ticks, autoSkip: false },
    } as Picture['y'],
    steps: { y: names.length },
    printHeight: () => AROUND_PLOT + PRINTED_LANE * names.length,
  };
}

const isNumber = (field: Field): boolean => !laneOf(field).favourite && !isPartition(field);

/** `answer` has the levels of a frame that is certain of it. */
function slicerOf(strip: Strip, answer?: Uint16Array): (frame: Frame) => Slice {
  const { field } = strip;
  const valueAt = valueSlicerOf(strip, answer);
  if (!field.guard) return valueAt;
  const isInAnswer = answer !== undefined && shareApplying(field, answer) > 0;
  return (frame) => {
    const share = shareApplying(field, frame.chances);
    if (share < CLEAR)
      return { text: ABSENT, isAbsent: true, isAnswer: false, strength: 1 - share, from: 0, to: 0 };
    const slice = valueAt({ ...frame, chances: whereApplying(field, frame.chances as Uint16Array) });
    return { ...slice, isAnswer: isInAnswer && slice.isAnswer, strength: share * slice.strength };
  };
}

function valueSlicerOf({ field, favourite }: Strip, answer?: Uint16Array): (frame: Frame) => Slice {
  const { histogram } = laneOf(field);
  if (favourite) {
    const wanted = answer && favourite(field, answer).text;
    return ({ chances }) => {
      const { text, strength } = favourite(field, chances as Uint16Array);
      return { text, strength, isAnswer: text === wanted, from: 0, to: 1 };
    };
  }
  const { edges, placeOf, textAt } = histogram?.(field) as Histogram;
  const [wanted] = answer ? middleBins(field, answer) : [NaN];
  return ({ chances }) => {
    const [first, last] = middleBins(field, chances as Uint16Array);
    const [from, to] = [placeOf(edges[first]), placeOf(edges[last + 1])];
    const text = [...new Set([textAt(edges[first]), textAt(edges[last + 1] - 1)])].join(' to ');
    return { text, from, to, strength: 1 - (to - from), isAnswer: first <= wanted && wanted <= last };
  };
}

export function paintLane(
  { ctx, chartArea }: LineChart,
  stretches: (Slice & { left: number; right: number })[],
  lane: number,
  lanes: number,
  isNamed: boolean,
  theme: Theme,
): void {
  const top = Math.round(chartArea.top + (lane * chartArea.height) / lanes) + 1;
  const height = Math.round(chartArea.top + ((lane + 1) * chartArea.height) / lanes) - top - 1;
  ctx.fillStyle = theme.palette.fill(0.5);
  ctx.fillRect(chartArea.left, top, chartArea.width, height);
  for (const { left, right, from, to, isAnswer, isAbsent, strength } of stretches) {
    if (isAbsent) continue;
    ctx.fillStyle = theme.palette.fill(Number(isAnswer));
    ctx.globalAlpha = isNamed ? OPACITY * strength : Math.max(strength, OPACITY);
    const thickness = Math.max(2, (to - from) * height);
    ctx.fillRect(left, top + (1 - (from + to) / 2) * height - thickness / 2, right - left, thickness);
  }
  ctx.globalAlpha = 1;
  setFont(ctx, theme, 400, Math.min(FONT_SIZE, height));
  Object.assign(ctx, { textAlign: 'center', textBaseline: 'middle' });
  const named = stretches.map(({ text, strength, isAbsent }) =>
    isAbsent || (isNamed && strength > CLEAR) ? text : undefined,
  );
  for (let first = 0, next = 1; first < named.length; first = next++) {
    while (next < named.length && named[next] === named[first]) next++;
    const [text, left, right] = [named[first], stretches[first].left, stretches[next - 1].right];
    ctx.fillStyle = stretches[first].isAbsent ? theme.mutedText : theme.text;
    if (text === undefined || right - left < LEAST_TEXT_PIXELS) continue;
    wrapList(ctx, text, right - left - 4, Math.floor(height / LINE_HEIGHT)).forEach((line, i, { length }) =>
      ctx.fillText(line, (left + right) / 2, top + height / 2 + 0.5 + (i - (length - 1) / 2) * LINE_HEIGHT),
    );
  }
}

/** Breaks a list after its commas, into at most that many lines. The last is cut short if it must be. */
function wrapList(ctx: CanvasRenderingContext2D, text: string, room: number, most: number): string[] {
  const lines: string[] = [];
  for (const item of text.split(/(?<=,) /)) {
    const longer = `${lines.at(-1)} ${item}`;
    if (lines.length > 0 && (lines.length >= most || ctx.measureText(longer).width <= room))
      lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines.map((line) => fitText(ctx, line, room));
}
