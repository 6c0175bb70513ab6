import type { Field } from '../../../src/space/field.js';
import { placeSolution } from '../../plot/grids.js';
import { formatProbability } from '../../plot/labels.js';
import { meaningOf } from '../../plot/meaning.js';
import { panelOf } from '../../plot/panels.js';
import { atMoment } from '../../plot/tables.js';
import { outlineMark } from '../toolkit/marks.js';
import type { FigureKind, LineChart, Picture } from '../toolkit/picture.js';
import { describeMoment, type RunScene } from '../toolkit/scene.js';
import { paintPanel, type Box } from './variable-panel.js';

const PANEL_ASPECT = 2.1;
const PRINTED_PANEL = { width: 200, height: 110 };
const MARGIN = { top: 28, right: 28, bottom: 28 };

/** A small histogram for each variable. They share one canvas, so that they export as one chart. */
export const variables = (fields: Field[]): FigureKind<RunScene> => ({
  name: 'variables',
  title: 'Variables',
  picture(scene, theme): Picture {
    const {
      rows,
      current: { chances = new Uint16Array() },
      solution,
    } = scene;
    const genes =
      rows.space && solution !== undefined ? placeSolution(rows.space, solution).genes : undefined;
    const panels = fields.map((field) => panelOf(field, chances, genes));
    const { quantity } = meaningOf(rows, [scene.current]);
    const noAxis = { type: 'linear', display: false, min: 0, max: 1 } as const;
    return {
      x: noAxis,
      y: noAxis,
      paint(chart) {
        boxesOf(chart, panels.length).forEach((box, i) => paintPanel(chart.ctx, panels[i], box, theme));
      },
      caption: () => describeMoment(scene, 'triangles mark'),
      printHeight: (width) =>
        PRINTED_PANEL.height *
        Math.ceil(panels.length / Math.max(1, Math.floor(width / PRINTED_PANEL.width))),
      table: () =>
        atMoment(scene.current, {
          columns: ['Variable', 'From', 'To', quantity],
          rows: panels.flatMap(({ name, bars }) =>
            bars.map(({ ends, probability }) => [name, ...ends, probability]),
          ),
        }),
      read(chart, { x, y }) {
        const boxes = boxesOf(chart, panels.length);
        const index = boxes.filter(({ top }) => top - MARGIN.top <= y).findLastIndex(({ left }) => left <= x);
        const [box, { name, bars }] = [boxes[Math.max(0, index)], panels[Math.max(0, index)]];
        const bar = bars.find(({ to }) => x < box.left + to * box.width) ?? bars[bars.length - 1];
        return {
          title: name,
          rows: [
            ['Value', bar.name],
            [quantity, formatProbability(bar.probability)],
          ],
          mark: outlineMark(
            [box.left + bar.from * box.width, box.top, (bar.to - bar.from) * box.width, box.height],
            theme,
          ),
        };
      },
    };
  },
});

/** The grid that gives the largest panels. */
function boxesOf({ chartArea: { left, top, width, height } }: LineChart, count: number): Box[] {
  const sizes = Array.from({ length: count }, (_, i) =>
    Math.min(height / (i + 1), width / Math.ceil(count / (i + 1)) / PANEL_ASPECT),
  );
  const rows = 1 + sizes.indexOf(Math.max(...sizes));
  const columns = Math.ceil(count / rows);
  const step = { x: (width + MARGIN.right) / columns, y: height / rows };
  return Array.from({ length: count }, (_, i) => ({
    left: left + (i % columns) * step.x,
    top: top + Math.floor(i / columns) * step.y + MARGIN.top,
    width: step.x - MARGIN.right,
    height: Math.max(1, step.y - MARGIN.top - MARGIN.bottom),
  }));
}
