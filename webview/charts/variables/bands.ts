import { countOf, formatCount, formatNumber } from '../../../src/format/wording.js';
import type { Frame } from '../../../src/records/events.js';
import type { Field } from '../../../src/space/field.js';
import type { NumberRange } from '../../../src/space/scale.js';
import { roundValue } from '../../../src/space/variables.js';
import { type Band, bandOf, type BandSource, Magnifier, sourceOf } from '../../plot/bands.js';
import { ABSENT, shareApplying } from '../../plot/favourites.js';
import { placeSolution } from '../../plot/grids.js';
import { describeAmong } from '../../plot/meaning.js';
import { clamp } from '../../plot/range.js';
import { type Rows, rowsOfBits } from '../../plot/rows.js';
import { during, nearest, within } from '../../plot/timeline.js';
import type { Theme } from '../../shell/theme.js';
import { AROUND_PLOT, numberAxis, valueAt } from '../toolkit/axes.js';
import { heldSuffixes } from '../toolkit/held-marks.js';
import { swatch } from '../toolkit/legend.js';
import { uprightMark } from '../toolkit/marks.js';
import type { FigureKind, LineChart, Picture } from '../toolkit/picture.js';
import { overPoints } from '../toolkit/point-lines.js';
import type { RunScene } from '../toolkit/scene.js';
import { fitText, FONT_SIZE, setFont } from '../toolkit/text.js';

export const MOST_LANES = 12;
/** The table has columns for this many numbers. */
const MOST_TABLED = 256;
/** In pixels: a lane's title, the least between two labels, and a lane on paper. */
const ROOM = { title: 20, label: 13, printed: 90 };
const OPACITY = 0.45;
const MEAN_PIXELS = 1.5;
const SOURCES: Record<BandSource, { name: string; colour: keyof Theme['series'] }> = {
  best: { name: 'Best solutions', colour: 'main' },
  gaussian: { name: 'Gaussian', colour: 'second' },
  chances: { name: 'Chances', colour: 'reference' },
};

interface Lane {
  field: Field;
  /** It follows the title. */
  suffix: string;
  isAbsent: boolean;
  /** One for each frame in the zoom in which it applies. */
  bands: (Band | undefined)[];
  magnifier: Magnifier;
}

/** The numbers that have a band. */
export function bandedFields({ groups }: Rows): Field[] {
  return groups.map(({ field }) => field).filter(({ scale }) => scale.isBinned);
}

/** A lane for each number, or for each that is selected. */
export const bands: FigureKind<RunScene> = {
  name: 'bands',
  title: 'Numbers over time',
  picture(scene, theme): Picture {
    const { rows, evaluations, solution } = scene;
    // The frame before the first evaluation says nothing, once there is another.
    const telling = scene.frames.slice(Number(scene.frames.length > 1 && scene.frames[0].evaluations === 0));
    const frames = within(telling, evaluations);
    const places = new Map(rows.space?.binned.map((field, index) => [field, index]));
    const bandIn = (frame: Frame, field: Field): Band | undefined =>
      hasBand(frame, field) ? bandOf(frame, field, Number(places.get(field))) : undefined;
    const genes =
      rows.space && solution !== undefined ? placeSolution(rows.space, solution).genes : undefined;
    const isAbsent = (field: Field): boolean => genes !== undefined && !field.appliesIn(genes);
    const chosen = chosenFields(scene).sort((a, b) => Number(isAbsent(a)) - Number(isAbsent(b)));
    const suffixOf = heldSuffixes(scene);
    const lanes = chosen.slice(0, MOST_LANES).map((field): Lane => {
      const { scale, gene } = field;
      const own = frames.map((frame) => bandIn(frame, field));
      const known = own.filter((band) => band !== undefined);
      const last = known.at(-1)?.mean ?? Number(scale.valueAt(scale.levelAt(0.5)));
      const centre = genes && !isAbsent(field) ? Number(scale.valueAt(genes[gene])) : last;
      return {
        field,
        suffix: suffixOf(field),
        isAbsent: isAbsent(field),
        bands: own,
        magnifier: new Magnifier(scale.range as NumberRange, centre, known),
      };
    });
    const used = new Set(telling.map(sourceOf));
    const centre = !genes ? 'the last mean' : scene.noisy || rows.areOfFront ? 'the answer' : 'the best';
    const nameOf = (source: BandSource): string =>
      source === 'best' && rows.areOfFront ? 'Members of the front' : SOURCES[source].name;
    const total = bandedFields(rows).length;
    const fieldAt = ({ chartArea }: LineChart, y: number): Field => {
      const index = Math.floor(((y - chartArea.top) / chartArea.height) * lanes.length);
      return lanes[clamp(index, { min: 0, max: lanes.length - 1 })].field;
    };
    return {
      ...overPoints(scene, theme, () => []),
      y: numberAxis('', { min: 0, max: 1 }, theme, { callback: () => undefined }, false),
      legend: (Object.keys(SOURCES) as BandSource[])
        .filter((source) => used.has(source))
        .map((source) => swatch(nameOf(source), theme.series[SOURCES[source].colour])),
      paint: (chart) =>
        lanes.forEach((lane, i) => paintBand(chart, lane, frames, boxOf(chart, i, lanes.length), theme)),
      paintAround: (chart) =>
        lanes.forEach((lane, i) => paintLabels(chart, lane, boxOf(chart, i, lanes.length), theme)),
      printHeight: () => AROUND_PLOT + ROOM.printed * lanes.length,
      caption: () =>
        `Mean ± 2 standard deviations, on a log scale of the distance from ${centre}` +
        (lanes.some(({ field }) => field.guard) ? `; blank where it ${ABSENT}` : '') +
        (lanes.length < total
          ? `; ${formatCount(lanes.length)} of ${countOf(total, 'number')}, so select others by name`
          : ''),
      table() {
        const tabled = chosen.slice(0, MOST_TABLED);
        return {
          columns: [
            'Evaluations',
            'Of',
            ...tabled.flatMap(({ name }) => ['low', 'mean', 'high'].map((part) => `${name} ${part}`)),
          ],
          rows: during(scene.frames, evaluations).map((frame) => [
            frame.evaluations,
            nameOf(sourceOf(frame)),
            ...tabled.flatMap((field) => Object.values(bandIn(frame, field) ?? [null, null, null])),
          ]),
        };
      },
      click(chart, { y }) {
        const { from } = fieldAt(chart, y);
        scene.actions?.toggleBits(rowsOfBits(rows, [from]));
      },
      read(chart, { x, y }) {
        const { scales } = chart;
        const field = fieldAt(chart, y);
        const frame = nearest(scene.frames, valueAt(scales.x, x));
        const title = `${field.name} after ${countOf(frame.evaluations, 'evaluation')}`;
        const mark = uprightMark(chart, scales.x.getPixelForValue(frame.evaluations), theme);
        const band = bandIn(frame, field);
        if (!band) return { title, rows: [['Value', ABSENT]], moment: frame, mark };
        const { low, mean, high } = band;
        // Enough digits to tell the ends apart.
        const digits = clamp(3 + Math.ceil(Math.log10(Math.abs(mean) / (high - low) || 1)), {
          min: 3,
          max: 15,
        });
        return {
          title,
          rows: [
            ['Mean', formatNumber(mean, digits)],
            ['Band', `${formatNumber(low, digits)} to ${formatNumber(high, digits)}`],
            ['Of', describeSource(frame, rows)],
          ],
          moment: frame,
          mark,
        };
      },
      steps: { y: lanes.length },
    };
  },
};

/** A Gaussian has only the numbers of the leading branch. */
function hasBand(frame: Frame, field: Field): boolean {
  return shareApplying(field, frame.chances) > (frame.gaussian ? 0.5 : 0);
}

function describeSource(frame: Frame, { areOfFront }: Rows): string {
  const among = frame.among === undefined ? undefined : describeAmong(frame.among, areOfFront);
  if (frame.gaussian) return 'the Gaussian of CMA-ES';
  return frame.bands && among ? among : `the chances of its stretches${among ? ` among ${among}` : ''}`;
}

function chosenFields({ rows, selected }: RunScene): Field[] {
  const all = bandedFields(rows);
  const groups = rows.groups.filter(({ first, count }) =>
    selected.some((row) => row >= first && row < first + count),
  );
  const picked = bandedFields({ ...rows, groups });
  return picked.length > 0 ? picked : all;
}

interface Box {
  top: number;
  height: number;
}

function boxOf({ chartArea: { top, height } }: LineChart, index: number, count: number): Box {
  return {
    top: top + (index * height) / count + ROOM.title,
    height: Math.max(1, height / count - ROOM.title - 2),
  };
}

const heightOf = (value: number, { magnifier }: Lane, { top, height }: Box): number =>
  top + (1 - magnifier.placeOf(value)) * height;

/** As in the heat map, a column shows the nearest frame. */
function paintBand(
  { ctx, chartArea, scales }: LineChart,
  lane: Lane,
  frames: Frame[],
  box: Box,
  theme: Theme,
): void {
  const { magnifier } = lane;
  const rule = (value: number, colour: string): void => {
    ctx.fillStyle = colour;
    ctx.fillRect(chartArea.left, Math.round(heightOf(value, lane, box) - 0.5), chartArea.width, 1);
  };
  for (const distance of magnifier.ticks(ROOM.label / box.height))
    rule(magnifier.centre + distance, theme.grid);
  for (const bound of [magnifier.range.min, magnifier.range.max]) rule(bound, theme.axis);
  if (!lane.isAbsent) rule(magnifier.centre, theme.text);
  const edgeAfter = (i: number): number => {
    const [frame, next = frame] = frames.slice(Math.max(0, i), i + 2);
    const pixel = scales.x.getPixelForValue(
      Math.max(scales.x.min, (frame.evaluations + next.evaluations) / 2),
    );
    return Math.round(Math.min(chartArea.right, pixel));
  };
  lane.bands.forEach((band, i) => {
    const left = edgeAfter(i - 1);
    const width = edgeAfter(i) - left;
    if (width <= 0 || !band) return;
    const { low, mean, high } = band;
    const [top, middle, bottom] = [high, mean, low].map((value) => heightOf(value, lane, box));
    ctx.fillStyle = theme.series[SOURCES[sourceOf(frames[i])].colour];
    ctx.globalAlpha = OPACITY;
    ctx.fillRect(left, top, width, bottom - top);
    ctx.globalAlpha = 1;
    ctx.fillRect(left, middle - MEAN_PIXELS / 2, width, MEAN_PIXELS);
  });
}

/** The title gives the value at the central line. The bounds are values, and the other labels distances from that line. */
function paintLabels({ ctx, chartArea }: LineChart, lane: Lane, box: Box, theme: Theme): void {
  const { field, magnifier } = lane;
  const { centre, range } = magnifier;
  ctx.textBaseline = 'middle';
  ctx.textAlign = 'left';
  ctx.fillStyle = theme.text;
  setFont(ctx, theme, 600, FONT_SIZE + 1);
  const value = formatNumber(Number(roundValue(field.variable, centre, 6)), 15);
  const title = lane.isAbsent
    ? `${field.name} ${ABSENT} in the answer; distances from ${value}`
    : `${field.name} = ${value}${lane.suffix}`;
  ctx.fillText(fitText(ctx, title, chartArea.width), chartArea.left + 4, box.top - FONT_SIZE / 2 - 2);

  setFont(ctx, theme);
  ctx.textAlign = 'right';
  const label = (text: string, value: number): void =>
    ctx.fillText(fitText(ctx, text, chartArea.left - 8), chartArea.left - 6, heightOf(value, lane, box));
  for (const bound of [range.min, range.max]) label(formatNumber(bound, 7), bound);
  ctx.fillStyle = theme.mutedText;
  for (const distance of magnifier.ticks(ROOM.label / box.height)) {
    const size = Math.abs(distance);
    label(
      (distance < 0 ? '−' : '+') + (size < 0.01 || size > 1000 ? size.toExponential() : size),
      centre + distance,
    );
  }
}
