import { group, least, range as upTo } from 'd3-array';
import { countOf } from '../../src/format/wording.js';
import { MAX_COMPARED, type CellRow, type SweepReport } from '../../src/protocol/sweep.js';
import { logAxis, namedAxis, numberAxis, withTicks } from '../charts/toolkit/axes.js';
import { uprightMark } from '../charts/toolkit/marks.js';
import type { Axis, FigureKind, Picture } from '../charts/toolkit/picture.js';
import { colourOf, comparedLine } from '../charts/toolkit/series.js';
import { clamp, type Range } from '../plot/range.js';
import type { Theme } from '../shell/theme.js';
import { distinctLabels, familyOf, valueIn, type Dimension } from './dimensions.js';
import type { Measure } from './measures.js';

/** An interval can reach towards the budget, which would flatten the lines if the axis followed it. */
const HEADROOM = 3;
const LABEL_LENGTH = 14;
/** Values that span this factor get a log axis. */
const LOG_SPAN = 8;

export interface TrendScene {
  report: SweepReport;
  along: Dimension;
  measure: Measure;
}

interface Family {
  name: string;
  slot: number;
  cells: CellRow[];
}

interface Trend {
  name: string;
  title: string;
  /** Whether the vertical axis is logarithmic. */
  log: boolean;
  /** What a cell that has no value lacks. */
  lack: string;
}

export const scaling = trend({ name: 'scaling', title: 'Scaling with bits', log: true, lack: 'no success' });
export const wrongBits = trend({
  name: 'wrong-bits',
  title: 'Drift: bits fixed against the best',
  log: false,
  lack: 'no such count',
});
export const fixingTime = trend({
  name: 'fixing-time',
  title: 'Drift: when bits fixed',
  log: true,
  lack: 'no fixed bit',
});

/** A measure against one key of the grid, with a line for each setting of the rest. */
function trend({ name, title, log, lack }: Trend): FigureKind<TrendScene> {
  return {
    name,
    title,
    picture({ report, along, measure }, theme): Picture {
      const { axis, placeOf, isLog } = axisAlong(along, report.cells, theme);
      const { families, areAll } = familiesOf(report, along.name);
      for (const { cells } of families) cells.sort((a, b) => placeOf(a) - placeOf(b));
      const shown = families.flatMap(({ cells }) => cells);
      const valueOf = (cell: CellRow): number => {
        const value = measure.of(cell);
        return value !== null && value < Infinity ? value : NaN;
      };
      const drawn = shown.filter((cell) => valueOf(cell) >= 0);
      const intervalOf = (cell: CellRow): { low: number; high: number } =>
        cell.intervals[measure.key] ?? { low: valueOf(cell), high: valueOf(cell) };
      const ends = drawn.flatMap((cell) => {
        const { low, high } = intervalOf(cell);
        return [Math.max(low, valueOf(cell) / HEADROOM), Math.min(high, HEADROOM * valueOf(cell))];
      });
      const range = log ? logRange(ends) : { min: 0, max: 1.05 * Math.max(1, ...ends) };
      const isCut = drawn.map(intervalOf).some(({ low, high }) => high > range.max || low < range.min);
      const missing = shown.filter(({ trials }) => trials > 0).length - drawn.length;
      return {
        x: axis,
        y: (log ? logAxis : numberAxis)(measure.title, range, theme),
        datasets: families.map(({ name, slot, cells }) => {
          const data = cells.map((cell) => ({ x: placeOf(cell), y: valueOf(cell) }));
          return {
            ...comparedLine(families.length > 1 || !areAll ? name : '', data, slot, theme),
            pointRadius: 3,
          };
        }),
        paint({ ctx, scales }) {
          for (const { slot, cells } of families) {
            ctx.fillStyle = colourOf(slot, theme);
            for (const cell of cells.filter((each) => drawn.includes(each))) {
              const { low, high } = intervalOf(cell);
              const [top, bottom] = [high, low].map((end) => scales.y.getPixelForValue(clamp(end, range)));
              ctx.fillRect(scales.x.getPixelForValue(placeOf(cell)) - 0.75, top, 1.5, bottom - top);
            }
          }
        },
        caption: () =>
          [
            measure.hint,
            `bars are 95% intervals${isCut ? ', and some are cut off' : ''}`,
            log && isLog ? 'log axes' : (log || isLog) && `a log axis ${log ? 'upwards' : 'across'}`,
            !areAll && 'only the settings of ticked cells',
            missing > 0 && `${countOf(missing, 'cell')} with ${lack} cannot be drawn`,
          ]
            .filter(Boolean)
            .join('; '),
        read(chart, pointer) {
          const pixelOf = (cell: CellRow): number => chart.scales.x.getPixelForValue(placeOf(cell));
          const nearest = least(shown, (cell) => Math.abs(pixelOf(cell) - pointer.x));
          return (
            nearest && {
              title: `${along.name}=${valueIn(nearest, along.name)}`,
              rows: shown
                .filter((cell) => placeOf(cell) === placeOf(nearest))
                .map((cell) => [familyOf(cell, along.name), measure.figure(cell, report.cells)[0]]),
              mark: uprightMark(chart, pixelOf(nearest), theme),
            }
          );
        },
        steps: { x: 2 * along.values.length },
        table: () => ({
          columns: ['Settings', along.name, measure.title, 'Low', 'High'],
          rows: shown.map((cell) => [
            familyOf(cell, along.name),
            typeof cell.point[along.name] === 'number' ? placeOf(cell) : valueIn(cell, along.name),
            measure.of(cell),
            cell.intervals[measure.key]?.low ?? null,
            cell.intervals[measure.key]?.high ?? null,
          ]),
        }),
      };
    },
  };
}

/** Numbers stand at their values, and anything else in the grid's order. */
function axisAlong(
  { name, values }: Dimension,
  cells: CellRow[],
  theme: Theme,
): { axis: Axis; placeOf(cell: CellRow): number; isLog: boolean } {
  const placeOf = ({ point }: CellRow): number => point[name] as number;
  const places = [...new Set(cells.filter(({ point }) => name in point).map(placeOf))].sort((a, b) => a - b);
  if (!places.every(Number.isFinite))
    return {
      axis: namedAxis(name, distinctLabels(values, LABEL_LENGTH), theme),
      placeOf: (cell) => values.indexOf(valueIn(cell, name)),
      isLog: false,
    };
  const [min, max] = [places[0], places[places.length - 1]];
  const isLog = name === 'bits' || (min > 0 && max >= LOG_SPAN * min);
  const room = (max - min) / 20;
  const axis = isLog
    ? logAxis(name, logRange(places), theme)
    : numberAxis(name, { min: min - room, max: max + room }, theme, {}, false);
  return { axis: withTicks(axis, places), placeOf, isLog };
}

/** Every setting if each can have a colour, and otherwise those of the compared cells. One with a compared cell takes its colour. */
function familiesOf({ cells, curves }: SweepReport, along: string): { families: Family[]; areAll: boolean } {
  const varied = cells.filter(({ point }) => along in point);
  const all = [...group(varied, (cell) => familyOf(cell, along))].map(([name, members]) => ({
    name,
    cells: members,
    slot: curves.find(({ cell }) => members.includes(cells[cell]))?.slot,
  }));
  const areAll = all.length <= MAX_COMPARED;
  const free = upTo(MAX_COMPARED).filter((slot) => !all.some((family) => family.slot === slot));
  const families = all
    .filter(({ slot }) => areAll || slot !== undefined)
    .map((family) => ({ ...family, slot: family.slot ?? free.shift() ?? 0 }));
  return { families, areAll };
}

function logRange(values: number[]): Range {
  const usable = values.filter((value) => value > 0);
  return usable.length > 0
    ? { min: Math.min(...usable) / 1.15, max: Math.max(...usable) * 1.15 }
    : { min: 1, max: 10 };
}
