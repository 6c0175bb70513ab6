// What the charts along a front share: the axis of its members, and reading and picking one.
import type { Scale } from 'chart.js';
import { max, range } from 'd3-array';
import { countOf, formatCount, formatNumber } from '../../../src/format/wording.js';
import { LABEL_DIGITS } from '../../../src/space/value-text.js';
import { digitsToTellApart } from '../../plot/digits.js';
import { Arrangement } from '../../plot/arrangement.js';
import { fitZoom, type Range } from '../../plot/range.js';
import type { Theme } from '../../shell/theme.js';
import { bitAt, numberAxis } from '../toolkit/axes.js';
import { SWATCH_PIXELS } from '../toolkit/legend.js';
import type { AxisName, LegendEntry, LineChart, Picture, Reading, Table } from '../toolkit/picture.js';
import { type AlongScene, pickedIn } from './along.js';

/** The room that a tick needs for each letter, and around them, in pixels. */
const TICK = { letter: 7, gap: 14 };
const LEAST_SHOWN = 2;

export const ALONG_KEYS = 'Arrow keys read values, and Enter makes a solution the answer.';

export function shownColumns({ along, zoom }: AlongScene): Arrangement {
  return new Arrangement(along.stops.length, zoom?.x);
}

export function columnAt({ along }: AlongScene, { scales }: LineChart, x: number): number {
  return bitAt(scales.x, x, along.stops.length);
}

export function zoomOf({ actions }: AlongScene, axis: AxisName, shown: Arrangement): Picture['zoom'] {
  const all = new Arrangement(shown.bits).range;
  const zoom = (to?: Range): void => actions?.zoom(axis, fitZoom(to && shown.unround(to), all, LEAST_SHOWN));
  return actions && { [axis]: zoom };
}

/** Every member is equally wide, so that each can be seen and picked; the ticks give their values. */
export function overColumns(scene: AlongScene, theme: Theme): Pick<Picture, 'x' | 'zoom' | 'click'> {
  const { stops, objectives, objective } = scene.along;
  const shown = shownColumns(scene);
  const { first, count } = shown;
  let labels = new Map<number, string>();
  const callback = (column: string | number): string | undefined => labels.get(Number(column));
  const labelsEvery = (step: number): typeof labels => {
    const columns = range(first + Math.floor(step / 2), first + count, step);
    const values = columns.map((column) => stops[column].value);
    const digits = range(LABEL_DIGITS, digitsToTellApart(values)).find(
      (each) => new Set(values.map((value) => formatNumber(value, each))).size === new Set(values).size,
    );
    return new Map(
      columns.map((column, i) => [column, formatNumber(values[i], digits ?? digitsToTellApart(values))]),
    );
  };
  return {
    x: {
      ...numberAxis(objectives[objective].name, shown.range, theme, { callback, autoSkip: false }, false),
      afterBuildTicks(scale: Scale) {
        const roomFor = (letters = 1): number => scale.maxWidth / (letters * TICK.letter + TICK.gap);
        let step = Math.ceil(count / Math.max(1, roomFor()));
        labels = labelsEvery(step);
        while (labels.size > Math.max(1, roomFor(max(labels.values(), ({ length }) => length))))
          labels = labelsEvery((step = Math.ceil(step * 1.2)));
        scale.ticks = [...labels.keys()].map((value) => ({ value }));
      },
    },
    zoom: zoomOf(scene, 'x', shown),
    click: (chart, { x }) => scene.actions?.pick(stops[columnAt(scene, chart, x)].member),
  };
}

export function describeColumns({ run, along: { front, stops } }: AlongScene): string {
  return (
    (stops.length > 1 ? `A column for each of ${formatCount(stops.length)} solutions` : 'The one solution') +
    (front.thinned ? ' of the thinned front' : '') +
    (front === run.tradeOff?.latest ? '' : ` after ${countOf(front.evaluations, 'evaluation')}`)
  );
}

export function objectivesAt({ along: { stops, objectives } }: AlongScene, column: number): Reading['rows'] {
  return objectives.map(({ name }, k) => [name, formatNumber(stops[column].point[k])]);
}

/** A row for each shown member: its objectives, and then `cellsOf` its column. */
export function columnsTable(
  scene: AlongScene,
  names: string[],
  cellsOf: (column: number) => Table['rows'][0],
): Table {
  const { stops, objectives, objective } = scene.along;
  const { first, count } = shownColumns(scene);
  const order = [objective, ...range(objectives.length).filter((k) => k !== objective)];
  return {
    columns: [...order.map((k) => objectives[k].name), ...names],
    rows: range(first, first + count).map((column) => [
      ...order.map((k) => stops[column].point[k]),
      ...cellsOf(column),
    ]),
  };
}

function paintPointer(ctx: CanvasRenderingContext2D, x: number, tip: number, theme: Theme): void {
  ctx.fillStyle = theme.text;
  ctx.beginPath();
  ctx.moveTo(x, tip);
  ctx.lineTo(x - SWATCH_PIXELS / 2, tip - SWATCH_PIXELS + 1);
  ctx.lineTo(x + SWATCH_PIXELS / 2, tip - SWATCH_PIXELS + 1);
  ctx.fill();
}

export function pickedEntry(scene: AlongScene, theme: Theme): LegendEntry[] {
  const paint: LegendEntry['paint'] = (ctx, left, middle) =>
    paintPointer(ctx, left + SWATCH_PIXELS / 2, middle + SWATCH_PIXELS / 2, theme);
  return pickedIn(scene) === undefined ? [] : [{ name: 'Answer', width: SWATCH_PIXELS, paint }];
}

/** A triangle above the answer's column. */
export function pointAtPicked({ ctx, scales, chartArea }: LineChart, scene: AlongScene, theme: Theme): void {
  const picked = pickedIn(scene);
  if (picked !== undefined && picked > scales.x.min && picked < scales.x.max)
    paintPointer(ctx, scales.x.getPixelForValue(picked), chartArea.top - 1, theme);
}

/** A line at each side of the answer's column, in two colours so that it shows on any. */
export function framePicked({ ctx, scales, chartArea }: LineChart, scene: AlongScene, theme: Theme): void {
  const picked = pickedIn(scene);
  if (picked === undefined) return;
  for (const side of [-1, 1]) {
    const edge = Math.round(scales.x.getPixelForValue(picked + side / 2)) + Math.min(0, side);
    ctx.fillStyle = theme.text;
    ctx.fillRect(edge, chartArea.top, 1, chartArea.height);
    ctx.fillStyle = theme.background;
    ctx.fillRect(edge + side, chartArea.top, 1, chartArea.height);
  }
}
