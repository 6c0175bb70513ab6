import { binOf, probabilityOf } from '../../plot/bins.js';
import { placeSolution, shadeOf, type Grid } from '../../plot/grids.js';
import { formatProbability, shorten, shortenMiddle } from '../../plot/labels.js';
import { meaningOf } from '../../plot/meaning.js';
import { atMoment } from '../../plot/tables.js';
import { binsAlong, bitAt, heightForNames, LABEL_LENGTH, namedAxis, numberAxis } from '../toolkit/axes.js';
import { fillPlot } from '../bits/bit-map.js';
import { colourBar } from '../toolkit/colour-bar.js';
import { outlineMark } from '../toolkit/marks.js';
import type { FigureKind, Picture } from '../toolkit/picture.js';
import { describeMoment, type RunScene } from '../toolkit/scene.js';

/** Smaller cells have no room for a dot. */
const DOTTED_PIXELS = 4;
const DOT_RADIUS = { share: 0.22, most: 3.5 };

/** An ordering's items against its positions, a partition's against its groups, or a list's values against its members, at the chosen moment. */
export function valueGrid(grid: Grid): FigureKind<RunScene> {
  const { name, cell, across, down, columns, rows, isByRow } = grid;
  const cellAt = (column: number, row: number): number =>
    cell + (isByRow ? row * columns.length + column : column * rows.length + row);
  // The members of a table are not numbered through, so its ticks give their indices, as in "[2][5]".
  const isTable = across === 'Member' && columns[0].endsWith('][0]');
  const indicesAt = (column: string | number): string => columns[Number(column)]?.slice(name.length) ?? '';
  const ticks = isTable ? { precision: 0, callback: indicesAt } : { precision: 0 };
  return {
    name: 'grid',
    title: `${name}: ${down.toLowerCase()} against ${across.toLowerCase()}`,
    picture(scene, theme): Picture {
      const { chances = new Uint16Array() } = scene.current;
      const { space } = scene.rows;
      const { quantity } = meaningOf(scene.rows, [scene.current]);
      const best =
        space && scene.solution !== undefined ? placeSolution(space, scene.solution).cells : undefined;
      const colourOf = (chance: number): string => theme.palette.fill(shadeOf(chance));
      const sizeIn = ({ width, height }: { width: number; height: number }): [number, number] => [
        width / columns.length,
        height / rows.length,
      ];
      const hasDots = (area: { width: number; height: number }): boolean =>
        best !== undefined && Math.min(...sizeIn(area)) >= DOTTED_PIXELS;
      const names = rows.map((row) => shortenMiddle(row, LABEL_LENGTH));
      return {
        x: numberAxis(across, { min: -0.5, max: columns.length - 0.5 }, theme, ticks, false),
        y: { ...namedAxis(down, names, theme), reverse: true },
        steps: { x: columns.length, y: rows.length },
        legend: colourBar(theme, quantity, colourOf),
        paint(chart) {
          const { ctx, chartArea } = chart;
          const width = binsAlong(chart, 'x', columns.length);
          const height = binsAlong(chart, 'y', rows.length);
          const peaks = new Uint16Array(width * height);
          for (let column = 0; column < columns.length; column++)
            for (let row = 0; row < rows.length; row++) {
              const at = binOf(row, height, rows.length) * width + binOf(column, width, columns.length);
              peaks[at] = Math.max(peaks[at], chances[cellAt(column, row)]);
            }
          const pixels = Uint32Array.from(peaks, (_, at) =>
            theme.palette.pixel(shadeOf(probabilityOf(peaks, at))),
          );
          fillPlot(chart, pixels, width, width);
          if (!hasDots(chartArea)) return;
          const [wide, tall] = sizeIn(chartArea);
          const radius = Math.min(DOT_RADIUS.most, DOT_RADIUS.share * Math.min(wide, tall));
          ctx.fillStyle = theme.text;
          // The rim shows a dot on a cell that is as bright as text.
          ctx.strokeStyle = theme.background;
          ctx.lineWidth = radius;
          for (let column = 0; column < columns.length; column++)
            for (let row = 0; row < rows.length; row++) {
              if (!best?.[cellAt(column, row)]) continue;
              ctx.beginPath();
              ctx.arc(
                chartArea.left + (column + 0.5) * wide,
                chartArea.top + (row + 0.5) * tall,
                radius,
                0,
                2 * Math.PI,
              );
              ctx.stroke();
              ctx.fill();
            }
        },
        caption: ({ chartArea }) =>
          describeMoment(scene, hasDots(chartArea) ? 'dots mark' : undefined) +
          (Math.min(...sizeIn(chartArea)) < 1 ? '; where cells share a spot, it shows the highest' : ''),
        printHeight: () => heightForNames(rows.length),
        table: () =>
          atMoment(scene.current, {
            columns: [across, ...rows],
            rows: columns.map((label, column) => [
              label,
              ...rows.map((_, row) => probabilityOf(chances, cellAt(column, row))),
            ]),
          }),
        read({ scales, chartArea }, { x, y }) {
          const [column, row] = [bitAt(scales.x, x, columns.length), bitAt(scales.y, y, rows.length)];
          const [wide, tall] = sizeIn(chartArea);
          return {
            title: columns[column],
            rows: [
              [down, shorten(rows[row], 80)],
              [quantity, formatProbability(probabilityOf(chances, cellAt(column, row)))],
            ],
            mark: outlineMark(
              [chartArea.left + column * wide, chartArea.top + row * tall, wide, tall],
              theme,
            ),
          };
        },
      };
    },
  };
}
