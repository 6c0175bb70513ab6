import { range } from 'd3-array';
import { formatCount } from '../../../src/format/wording.js';
import type { SearchSpace } from '../../../src/space/search-space.js';
import { ABSENT } from '../../plot/favourites.js';
import { placeSolution } from '../../plot/grids.js';
import { shorten } from '../../plot/labels.js';
import { type Histogram, laneOf } from '../../plot/lanes.js';
import { bitAt } from '../toolkit/axes.js';
import { heldSuffixes } from '../toolkit/held-marks.js';
import { swatch } from '../toolkit/legend.js';
import { uprightMark } from '../toolkit/marks.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import { laneLayout, laneName, paintLane, type Slice } from '../variables/variable-lanes.js';
import { type Along, type AlongScene, pickedIn } from './along.js';
import {
  ALONG_KEYS,
  columnAt,
  columnsTable,
  describeColumns,
  framePicked,
  objectivesAt,
  overColumns,
  pickedEntry,
  pointAtPicked,
  shownColumns,
} from './columns.js';

/** A variable in one member. `value` is exact, where `text` may be rounded. */
type Cell = Omit<Slice, 'isAnswer'> & { value: string | number | null };

const known = new WeakMap<Along, Cell[][]>();

/** By lane, and then by column. */
function cellsOf(along: Along): Cell[][] {
  const { lanes, strings, frames, rows } = along;
  const solutions = strings.map((string) => placeSolution(rows.space as SearchSpace, string).genes);
  return lanes.map(({ field, favourite }) => {
    const bars = favourite ? undefined : laneOf(field).histogram?.(field);
    return solutions.map((genes, column): Cell => {
      const whole = { strength: 1, from: 0, to: 1 };
      if (!field.appliesIn(genes)) return { ...whole, text: ABSENT, isAbsent: true, value: null };
      const text = favourite?.(field, frames[column].chances as Uint16Array).text;
      if (text !== undefined) return { ...whole, text, value: text };
      const [{ textAt, placeOf }, level] = [bars as Histogram, genes[field.gene]];
      const value = Number(field.scale.valueAt(level));
      return { ...whole, text: textAt(level), value, to: placeOf(level + 1) };
    });
  });
}

/** The lanes of the variables, with the front in place of time. */
export const alongLanes: FigureKind<AlongScene> = {
  name: 'along-lanes',
  title: 'Variables along the front',
  keys: ALONG_KEYS,
  picture(scene, theme): Picture {
    const { run, along } = scene;
    const picked = pickedIn(scene);
    const { lanes } = along;
    const cells = known.get(along) ?? cellsOf(along);
    known.set(along, cells);
    const { first, count } = shownColumns(scene);
    const suffixOf = heldSuffixes(run);
    const layout = laneLayout(
      lanes.map(({ name, field }) => laneName(name) + suffixOf(field)),
      theme,
    );
    const { fill } = theme.palette;
    return {
      ...overColumns(scene, theme),
      ...layout,
      steps: { ...layout.steps, x: count },
      legend:
        picked === undefined
          ? []
          : [
              ...pickedEntry(scene, theme),
              swatch('As in the answer', fill(1)),
              swatch('Another value', fill(0)),
            ],
      paint(chart) {
        const edge = (column: number): number => Math.round(chart.scales.x.getPixelForValue(column - 0.5));
        cells.forEach((own, lane) => {
          const starts = range(first, first + count).filter(
            (column) => column === first || own[column].value !== own[column - 1].value,
          );
          const stretches = starts.map((column, i) => {
            const [left, right, { value, text }] = [
              edge(column),
              edge(starts[i + 1] ?? first + count),
              own[column],
            ];
            // A gap parts two named values, which may have one colour.
            const gap = Number(typeof value === 'string' && right - left > 2);
            const isAnswer = picked !== undefined && text === own[picked].text;
            return { ...own[column], isAnswer, left, right: right - gap };
          });
          paintLane(chart, stretches, lane, lanes.length, true, theme);
        });
        framePicked(chart, scene, theme);
      },
      paintAround: (chart) => pointAtPicked(chart, scene, theme),
      caption: () =>
        describeColumns(scene) +
        (lanes.length < along.wantedLanes
          ? `; the ${lanes.length} of ${formatCount(along.wantedLanes)} variables that change most`
          : '') +
        (lanes.some(({ favourite }) => !favourite) ? '; a number at its upper bound fills its lane' : ''),
      read(chart, pointer) {
        const [lane, column] = [
          bitAt(chart.scales.y, pointer.y, lanes.length),
          columnAt(scene, chart, pointer.x),
        ];
        return {
          title: lanes[lane].name,
          rows: [
            ['In this solution', shorten(cells[lane][column].text, 200)],
            ...objectivesAt(scene, column),
          ],
          mark: uprightMark(chart, chart.scales.x.getPixelForValue(column), theme),
        };
      },
      table: () =>
        columnsTable(
          scene,
          lanes.map(({ name }) => name),
          (column) => cells.map((own) => own[column].value),
        ),
    };
  },
};
