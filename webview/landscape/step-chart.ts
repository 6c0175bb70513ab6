import { max } from 'd3-array';
import type { StepReport } from '../../src/analysis/reports.js';
import { dominancePhrases, violationPhrases } from '../../src/format/landscape.js';
import { bitAt, bitAxis, numberAxis } from '../charts/toolkit/axes.js';
import { swatch } from '../charts/toolkit/legend.js';
import { outlineMark } from '../charts/toolkit/marks.js';
import type { FigureKind, LineChart, Picture } from '../charts/toolkit/picture.js';
import { bitName, formatProbability } from '../plot/labels.js';
import type { Scene } from './model.js';
import { formatStep, stepOf } from './wording.js';

const MAX_BAR_PIXELS = 56;
const MIN_SLOT_PIXELS = 3;
/** The largest of many estimates exceeds its 95% interval by chance, so a shared bar needs five standard errors. */
const SHARED_BAR_WIDENING = 2.5;
const NO_STEP: StepReport = { at: [], exact: true, expectedBest: [], errors: [] };

export const stepChart: FigureKind<Scene> = {
  name: 'step',
  title: 'Expected step',
  picture({ summary, step: report }, theme): Picture {
    const step = report ?? NO_STEP;
    const { bits, labels, dominance, exhaustive, constraint } = summary;
    const phrases = dominancePhrases(exhaustive);
    const onViolation = (bit: number): string[] =>
      constraint ? [violationPhrases(exhaustive)[constraint.dominance[bit]]] : [];
    const reach = max(step.errors, (error, bit) => Math.abs(stepOf(step, bit)) + error) ?? 0;
    const limit = reach > 1e-12 ? 1.08 * reach : 0.1;
    const slotsIn = (chart: LineChart): number =>
      Math.min(bits, Math.ceil(chart.chartArea.width / MIN_SLOT_PIXELS));
    let columns: StepColumn[] = [];
    const columnsIn = (chart: LineChart): StepColumn[] =>
      columns.length === slotsIn(chart) ? columns : (columns = stepColumns(step, slotsIn(chart)));
    return {
      x: bitAxis(summary, theme),
      y: numberAxis('F(p) − p', { min: -limit, max: limit }, theme),
      steps: { x: bits },
      legend: [
        swatch('Towards 0', theme.palette.ink(0)),
        swatch('Towards 1', theme.palette.ink(1)),
        ...(step.exact ? [] : [swatch('Too small to tell', theme.palette.ink(0.5))]),
      ],
      paint(chart) {
        const { ctx, scales, chartArea } = chart;
        const slot = chartArea.width / slotsIn(chart);
        const width = Math.min(MAX_BAR_PIXELS, 0.8 * slot);
        const isShared = slotsIn(chart) < bits;
        const fill = (centre: number, thickness: number, from: number, to: number): void => {
          const [top, bottom] = [Math.max(from, to), Math.min(from, to)].map((y) =>
            scales.y.getPixelForValue(y),
          );
          ctx.fillRect(centre - thickness / 2, top - 0.5, thickness, bottom - top + 1);
        };
        columnsIn(chart).forEach(({ lowest, highest }, i) => {
          const centre = chartArea.left + (i + 0.5) * slot;
          for (const bit of new Set([lowest, highest])) {
            const [value, error] = [stepOf(step, bit), step.errors[bit]];
            const isClear = Math.abs(value) > (isShared ? SHARED_BAR_WIDENING : 1) * error + 1e-12;
            ctx.fillStyle = theme.palette.ink(isClear ? Number(value > 0) : 0.5);
            fill(centre, width, 0, value);
            ctx.fillStyle = slot > 2 * MIN_SLOT_PIXELS ? theme.text : theme.axis;
            if (error > 0 && (isClear || !isShared)) fill(centre, 1, value - error, value + error);
          }
        });
      },
      caption(chart) {
        if (!report) return 'Not known yet';
        const method = `At the chosen point; ${step.exact ? 'exact, before the learning rate' : 'estimated, with 95% intervals'}`;
        return slotsIn(chart) < bits ? `${method}; a bar shows the extremes of several bits` : method;
      },
      read(chart, pointer) {
        if (!report) return undefined;
        const slots = slotsIn(chart);
        const pointed = bitAt(chart.scales.x, pointer.x, bits);
        const { lowest, highest } = columnsIn(chart)[Math.floor((pointed * slots) / bits)];
        const bit = pointer.y < chart.scales.y.getPixelForValue(0) ? highest : lowest;
        const { top, width, height } = chart.chartArea;
        const left = chart.scales.x.getPixelForValue(bit) - width / slots / 2;
        return {
          title: bitName(bit, labels),
          rows: [
            ['Probability', formatProbability(step.at[bit])],
            ['Expected step', formatStep(stepOf(step, bit), step.errors[bit])],
            ['Fitness', phrases[dominance[bit]]],
            ...onViolation(bit).map((phrase): [string, string] => ['Violation', phrase]),
          ],
          mark: outlineMark([left, top, width / slots, height], theme),
        };
      },
      table: () => ({
        columns: [
          'Bit',
          'Label',
          'Which value wins',
          'Probability',
          'Expected step',
          '95% half-width',
          ...(constraint ? ['Violation'] : []),
        ],
        rows: step.at.map((probability, bit) => [
          bit,
          labels?.[bit] ?? null,
          phrases[dominance[bit]],
          probability,
          stepOf(step, bit),
          step.errors[bit],
          ...onViolation(bit),
        ]),
      }),
    };
  },
};

interface StepColumn {
  lowest: number;
  highest: number;
}

/** Splits the bits into `count` columns, and gives the two with the extreme steps in each. */
export function stepColumns(step: StepReport, count: number): StepColumn[] {
  const columns: StepColumn[] = [];
  step.at.forEach((_, bit) => {
    const column = (columns[Math.floor((bit * count) / step.at.length)] ??= { lowest: bit, highest: bit });
    if (stepOf(step, bit) < stepOf(step, column.lowest)) column.lowest = bit;
    if (stepOf(step, bit) > stepOf(step, column.highest)) column.highest = bit;
  });
  return columns;
}
