import { cross } from 'd3-array';
import { lab } from 'd3-color';
import type { CellRow } from '../../src/protocol/sweep.js';
import { bitAt, namedAxis } from '../charts/toolkit/axes.js';
import { swatch } from '../charts/toolkit/legend.js';
import { outlineMark, type Box } from '../charts/toolkit/marks.js';
import type { Axis, FigureKind, LineChart, Picture } from '../charts/toolkit/picture.js';
import { FONT_SIZE, setFont } from '../charts/toolkit/text.js';
import { shareOf } from '../plot/range.js';
import type { Theme } from '../shell/theme.js';
import { distinctLabels, valueIn, variesIn, type Dimension } from './dimensions.js';
import { formatShare, type Measure, textsOf } from './measures.js';

const LABEL_LENGTH = { across: 18, down: 24 };
const IN_EVALUATIONS: Measure['key'][] = [
  'ert',
  'meanEvaluations',
  'medianEvaluations',
  'foundAt',
  'fixingTime',
];

export interface GridScene {
  across: Dimension;
  down: Dimension;
  /** The value of each other dimension, which all of `cells` have. */
  held: [name: string, value: string][];
  cells: CellRow[];
  measure: Measure;
}

export const gridMap: FigureKind<GridScene> = {
  name: 'grid',
  title: 'Two parameters',
  picture({ across, down, held, cells, measure }, theme): Picture {
    const tiles = cells.flatMap((cell) => {
      const [value, texts] = [measure.of(cell), textsOf(measure, cell, cells)];
      return cross(placesOf(cell, across), placesOf(cell, down), (x, y) => ({ cell, x, y, value, texts }));
    });
    const finite = tiles.flatMap(({ value }) => (value !== null && Number.isFinite(value) ? value : []));
    const isShare = measure.key === 'successRate';
    const range = isShare ? { min: 0, max: 1 } : { min: Math.min(...finite), max: Math.max(...finite) };
    const log = IN_EVALUATIONS.includes(measure.key);
    // One side of the palette is a ramp of lightness, which needs no colour vision.
    const fillOf = (value: number): string =>
      theme.palette.fill(0.45 * (1 - (shareOf(value, range, log) || 0)));
    const ends = finite.length > 0 ? [...new Set([range.min, range.max])] : [];
    return {
      x: axisOf(across, LABEL_LENGTH.across, theme),
      y: { ...axisOf(down, LABEL_LENGTH.down, theme), reverse: true },
      paint(chart) {
        const { ctx } = chart;
        setFont(ctx, theme);
        ctx.textAlign = 'center';
        ctx.textBaseline = 'middle';
        for (const tile of tiles) {
          const [left, top, width, height] = boxOf(chart, tile);
          const fill = tile.value !== null && Number.isFinite(tile.value) ? fillOf(tile.value) : undefined;
          ctx.fillStyle = fill ?? 'transparent';
          ctx.fillRect(left, top, width, height);
          ctx.strokeStyle = fill ?? theme.grid;
          ctx.strokeRect(left + 0.5, top + 0.5, width - 1, height - 1);
          if (tile.cell.best) {
            ctx.strokeStyle = theme.text;
            for (const inset of [0.5, 1.5])
              ctx.strokeRect(left + inset, top + inset, width - 2 * inset, height - 2 * inset);
          }
          const text = tile.texts[0] + (isShare || !hasMisses(tile.cell) ? '' : '*');
          ctx.fillStyle = fill ? (lab(fill).l > 50 ? 'black' : 'white') : theme.text;
          if (ctx.measureText(text).width < width && height > FONT_SIZE)
            ctx.fillText(text, left + width / 2, top + height / 2);
        }
      },
      legend: ends.map((end) =>
        swatch(tiles.find(({ value }) => value === end)?.texts[0] ?? formatShare(end), fillOf(end)),
      ),
      caption: () =>
        [
          measure.title + (log ? ', on a log scale' : ''),
          ...held.map(([name, value]) => `${name}=${value}`),
          ...(tiles.length > cells.length
            ? ['a cell is repeated along a setting that it does not read']
            : []),
          ...(cells.some(({ best }) => best) ? ['a frame marks the best'] : []),
          ...(!isShare && cells.some(hasMisses) ? ['*\u00a0some trials missed the target or failed'] : []),
        ].join('; '),
      read(chart, pointer) {
        const x = bitAt(chart.scales.x, pointer.x, across.values.length);
        const y = bitAt(chart.scales.y, pointer.y, down.values.length);
        const tile = tiles.find((each) => each.x === x && each.y === y);
        return (
          tile && {
            title: tile.cell.name,
            rows: [
              [measure.title, tile.texts[0]],
              ['95% interval', tile.texts[1] || '–'],
              ['Trials', String(tile.cell.trials)],
            ],
            mark: outlineMark(boxOf(chart, tile), theme),
          }
        );
      },
      steps: { x: across.values.length, y: down.values.length },
      table: () => ({
        columns: [down.name, across.name, measure.title],
        rows: tiles.map(({ x, y, value }) => [down.values[y], across.values[x], value]),
      }),
    };
  },
};

function placesOf(cell: CellRow, { name, values }: Dimension): number[] {
  return variesIn(cell, name) ? [values.indexOf(valueIn(cell, name))] : [...values.keys()];
}

function hasMisses({ target, censored, failures }: CellRow): boolean {
  return failures > 0 || (target !== undefined && censored > 0);
}

function axisOf({ name, values }: Dimension, length: number, theme: Theme): Axis {
  return namedAxis(name, distinctLabels(values, length), theme);
}

function boxOf({ scales }: LineChart, { x, y }: { x: number; y: number }): Box {
  const [left, right] = [x - 0.5, x + 0.5].map((at) => scales.x.getPixelForValue(at));
  const [top, bottom] = [y - 0.5, y + 0.5].map((at) => scales.y.getPixelForValue(at));
  return [left + 1, top + 1, right - left - 2, bottom - top - 2];
}
