import { countOf } from '../../src/format/wording.js';
import { evaluationsAxis, valueAt } from '../charts/toolkit/axes.js';
import { uprightMark } from '../charts/toolkit/marks.js';
import type { Picture } from '../charts/toolkit/picture.js';
import { comparedLine } from '../charts/toolkit/series.js';
import type { Theme } from '../shell/theme.js';

const BEST_WIDTH = 3;

interface StepLine {
  /** In the table, and in the legend. */
  name: string;
  label: string;
  slot: number;
  best: boolean;
  evaluations: number[];
  /** The first is drawn; the others appear in the table. */
  columns: (number | null)[][];
}

/** Lines over the evaluations. `headings` are those of a line's name and of its columns. */
export function stepLines(
  lines: StepLine[],
  [nameHeading, ...headings]: string[],
  format: (value: number) => string,
  logTime: boolean,
  theme: Theme,
): Pick<Picture, 'x' | 'datasets' | 'read' | 'table'> {
  const max = Math.max(2, ...lines.map(({ evaluations }) => evaluations.at(-1) ?? 0));
  return {
    x: evaluationsAxis({ min: logTime ? 1 : 0, max }, theme, logTime),
    datasets: lines.map(({ label, slot, best, evaluations, columns: [drawn] }) => {
      const data = drawn.map((y, i) => ({
        x: evaluations[i],
        y: y !== null && Number.isFinite(y) ? y : NaN,
      }));
      const line = comparedLine(best ? `${label} (best)` : label, data, slot, theme);
      return { ...line, stepped: true, ...(best && { borderWidth: BEST_WIDTH }) };
    }),
    read(chart, pointer) {
      const at = Math.round(valueAt(chart.scales.x, pointer.x));
      return {
        title: `Near ${countOf(at, 'evaluation')}`,
        rows: lines.map(({ label, evaluations, columns: [drawn] }) => {
          const passed = evaluations.filter((count) => count <= at).length;
          const value = drawn.at(Math.max(0, passed - 1)) ?? null;
          return [label, value === null ? '–' : format(value)];
        }),
        mark: uprightMark(chart, pointer.x, theme),
      };
    },
    table: () => ({
      columns: [nameHeading, 'Evaluations', ...headings],
      rows: lines.flatMap(({ name, evaluations, columns }) =>
        evaluations.map((at, i) => [name, at, ...columns.map((column) => column.at(i) ?? null)]),
      ),
    }),
  };
}
