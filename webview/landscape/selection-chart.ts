import { sum } from 'd3-array';
import { countOf, formatNumber } from '../../src/format/wording.js';
import { bitAt, namedAxis, numberAxis } from '../charts/toolkit/axes.js';
import { swatch } from '../charts/toolkit/legend.js';
import { outlineMark } from '../charts/toolkit/marks.js';
import type { FigureKind, Picture } from '../charts/toolkit/picture.js';
import type { Scene } from './model.js';
import { formatChance } from './wording.js';

const SHOWN_STRINGS = 10;
const MAX_BAR_PIXELS = 18;

export const selectionChart: FigureKind<Scene> = {
  name: 'selection',
  title: 'Selected against sampled',
  picture({ step, summary }, theme): Picture {
    const all = step?.selected ?? [];
    const strings = all.slice(0, SHOWN_STRINGS);
    const rows = Math.max(1, strings.length);
    const most = Math.max(0, ...strings.flatMap(({ chance, drawn }) => [chance, drawn]));
    const best = `Best of ${summary.options.populationSize}`;
    return {
      x: numberAxis('Probability', { min: 0, max: Math.min(1, 1.05 * most) || 1 }, theme),
      y: {
        ...namedAxis(
          'String',
          strings.map(({ bits }) => bits),
          theme,
        ),
        reverse: true,
      },
      steps: { y: rows },
      legend: [swatch(best, theme.series.main), swatch('One sample', theme.palette.ink(0.5))],
      paint({ ctx, scales, chartArea: { left, height } }) {
        const thickness = Math.min(MAX_BAR_PIXELS, (0.38 * height) / rows);
        strings.forEach(({ chance, drawn }, row) => {
          const middle = scales.y.getPixelForValue(row);
          ctx.fillStyle = theme.series.main;
          ctx.fillRect(left, middle - thickness, scales.x.getPixelForValue(chance) - left, thickness);
          ctx.fillStyle = theme.palette.ink(0.5);
          ctx.fillRect(left, middle, scales.x.getPixelForValue(drawn) - left, thickness);
        });
      },
      caption() {
        if (!step?.selected) return 'Not known yet';
        const share = sum(strings, ({ chance }) => chance);
        return `Exact; ${formatChance(Math.min(1, Number(share.toFixed(12))))} of selections go to the likeliest ${countOf(strings.length, 'string')}`;
      },
      read({ scales, chartArea: { left, width, height } }, pointer) {
        const row = bitAt(scales.y, pointer.y, rows);
        const string = strings.at(row);
        return (
          string && {
            title: string.bits,
            rows: [
              ['Fitness', string.fitness === null ? 'infeasible' : formatNumber(string.fitness)],
              [best, formatNumber(string.chance, 4)],
              ['One sample', formatNumber(string.drawn, 4)],
            ],
            mark: outlineMark([left, scales.y.getPixelForValue(row - 0.5), width, height / rows], theme),
          }
        );
      },
      table: () => ({
        columns: ['String', 'Fitness', best, 'One sample'],
        rows: all.map(({ bits, fitness, chance, drawn }) => [bits, fitness, chance, drawn]),
      }),
    };
  },
};
