import { hasSwitches } from '../../../src/format/along-front.js';
import { Arrangement } from '../../plot/arrangement.js';
import { probabilityOf } from '../../plot/bins.js';
import type { Rows } from '../../plot/rows.js';
import { heatMap } from '../bits/heat-map.js';
import { bitsPerBin } from '../bits/bit-reading.js';
import { binsAlong, heightForNames, namesBits } from '../toolkit/axes.js';
import { heldRows } from '../toolkit/held-marks.js';
import { swatch } from '../toolkit/legend.js';
import type { Axis, FigureKind, Picture } from '../toolkit/picture.js';
import { slotAt } from '../toolkit/scene-axes.js';
import type { RunScene } from '../toolkit/scene.js';
import type { AlongScene } from './along.js';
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
  zoomOf,
} from './columns.js';

/** The heat map, with the front in place of time. */
export const alongMap: FigureKind<AlongScene> = {
  name: 'along',
  title: 'What changes along the front',
  keys: ALONG_KEYS,
  picture(scene, theme): Picture {
    const { run, along, zoom } = scene;
    const { frames, stops, switches } = along;
    const rows = switches
      ? { ...along.rows, compete: false, groups: along.rows.groups.filter(({ field }) => hasSwitches(field)) }
      : along.rows;
    const arrangement = new Arrangement(switches?.length ?? rows.count, zoom?.y, switches);
    const shown = shownColumns(scene);
    const mapped: RunScene = {
      ...run,
      rows,
      frames,
      arrangement,
      evaluations: { min: shown.first, max: shown.first + shown.count - 1 },
      selected: [],
      solution: undefined,
      linkage: undefined,
      actions: undefined,
    };
    const map = heatMap.picture(mapped, theme);
    const isNamed = namesBits(rows.labels, arrangement);
    const columns = overColumns(scene, theme);
    const [yes, no] = rows.space ? ['Yes', 'No'] : ['1', '0'];
    return {
      ...columns,
      // Rows that are out of their order cannot be told without their names, so these stand close.
      y: switches && isNamed ? ({ ...map.y, ticks: { ...map.y.ticks, autoSkipPadding: 0 } } as Axis) : map.y,
      zoom: columns.zoom && { ...columns.zoom, ...zoomOf(scene, 'y', arrangement) },
      steps: { x: shown.count, y: arrangement.count },
      printHeight: switches && isNamed ? () => heightForNames(arrangement.count) : map.printHeight,
      legend: [
        ...pickedEntry(scene, theme),
        ...coloursOf(rows, yes, no).map(([name, level]) => swatch(name, theme.palette.fill(level))),
      ],
      paint(chart) {
        map.paint?.(chart);
        framePicked(chart, scene, theme);
      },
      paintAround: (chart) => pointAtPicked(chart, scene, theme),
      caption(chart) {
        const count = binsAlong(chart, 'y', arrangement.count);
        return [
          describeColumns(scene),
          switches && stops.length > 1 && 'rows in the order in which they come in',
          count < arrangement.count &&
            `a row holds ${bitsPerBin(arrangement.count, count, rows.noun)}${rows.compete ? '' : ', and is dashed where they differ'}, so zoom in for each`,
          heldRows(mapped).length > 0 && 'a padlock: held',
        ]
          .filter(Boolean)
          .join('; ');
      },
      read(chart, pointer) {
        const column = columnAt(scene, chart, pointer.x);
        const row = arrangement.bitAt(slotAt(mapped, chart.scales.y, pointer.y));
        const level = probabilityOf(frames[column].probabilities, row);
        const reading = map.read(chart, pointer);
        return (
          reading && {
            title: rows.nameOf(row),
            rows: [
              rows.isPosition(row) ? rows.read(row, level, '') : ['In this solution', level > 0 ? yes : no],
              ...objectivesAt(scene, column),
            ],
            mark: reading.mark,
          }
        );
      },
      table() {
        const table = map.table();
        return columnsTable(scene, table.columns.slice(1), (column) =>
          table.rows[column - shown.first].slice(1),
        );
      },
    };
  },
};

/** Where values share a variable, those that a solution lacks have the neutral colour. */
function coloursOf(rows: Rows, yes: string, no: string): [name: string, level: number][] {
  const { groups, compete } = rows;
  const orderings = groups.filter(({ first }) => rows.isPosition(first)).length;
  if (orderings === 0)
    return [
      [yes, 1],
      [no, compete ? 0.5 : 0],
    ];
  if (orderings === groups.length)
    return [
      ['Comes first', 0],
      ['Comes last', 1],
    ];
  return [[`${yes}, or last`, 1], compete ? ['First', 0] : [`${no}, or first`, 0]];
}
