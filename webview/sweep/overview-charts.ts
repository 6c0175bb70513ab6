import { describeOverallTest } from '../../src/format/sweep-phrases.js';
import { countOf, formatCount } from '../../src/format/wording.js';
import type { Overview } from '../../src/protocol/sweep.js';
import type { Overall } from '../../src/statistics/summary.js';
import { bitAt, heightForNames, namedAxis, numberAxis } from '../charts/toolkit/axes.js';
import { outlineMark } from '../charts/toolkit/marks.js';
import type { FigureKind, LineDataset, Picture } from '../charts/toolkit/picture.js';
import { colourOf, line } from '../charts/toolkit/series.js';
import { shareAxis } from './curves.js';
import { distinctLabels } from './dimensions.js';
import { formatShare } from './measures.js';
import { stepLines } from './step-lines.js';

const MOST_RANKED = 20;
const LABEL_LENGTH = 24;
const DOT_RADIUS = 5;

export function formatRank(rank: number): string {
  return rank.toFixed(2);
}

export const meanRanks: FigureKind<Overall> = {
  name: 'ranks',
  title: 'Mean ranks',
  picture(overall, theme): Picture {
    const count = overall.entries.length;
    const shown = overall.entries.slice(0, MOST_RANKED);
    const dots = (
      label: string,
      colour: string,
      pointStyle: 'circle' | 'rectRot' | 'rect',
      has: (entry: Overall['entries'][number]) => boolean,
    ): LineDataset => {
      const data = shown.flatMap((entry, y) => (has(entry) ? { x: entry.meanRank, y } : []));
      return {
        ...line(label, data, colour, 1),
        showLine: false,
        pointRadius: DOT_RADIUS,
        pointStyle,
        clip: DOT_RADIUS + 1,
      };
    };
    const names = distinctLabels(
      shown.map(({ name }) => name),
      LABEL_LENGTH,
    );
    const y = namedAxis('', names, theme);
    return {
      x: numberAxis('Mean rank; lower is better', { min: 1, max: count }, theme, { precision: 0 }),
      y: { ...y, reverse: true, title: { display: false }, grid: { ...y.grid, drawOnChartArea: true } },
      datasets: [
        dots('Best', colourOf(0, theme), 'rectRot', ({ best }) => best),
        dots('Not clearly worse', colourOf(2, theme), 'circle', ({ best, beaten }) => !best && !beaten),
        dots('Clearly worse', theme.mutedText, 'rect', ({ beaten }) => beaten),
      ].filter(({ data }) => data.length > 0),
      caption: () =>
        describeOverallTest(overall) +
        (count > shown.length ? ` The best ${shown.length} of ${formatCount(count)} are shown.` : ''),
      printHeight: () => heightForNames(shown.length),
      steps: { y: shown.length },
      read({ scales, chartArea }, pointer) {
        const place = bitAt(scales.y, pointer.y, shown.length);
        const { name, meanRank, wins } = shown[place];
        const height = chartArea.height / shown.length;
        return {
          title: name,
          rows: [
            ['Mean rank', formatRank(meanRank)],
            ['Problems won', formatCount(wins)],
          ],
          mark: outlineMark([chartArea.left, chartArea.top + place * height, chartArea.width, height], theme),
        };
      },
      table: () => ({
        columns: ['Setting', 'Mean rank', 'Problems won', 'Corrected p against the best'],
        rows: overall.entries.map(({ name, meanRank, wins, versusBest }) => [
          name,
          meanRank,
          wins,
          versusBest ?? null,
        ]),
      }),
    };
  },
};

interface JointScene {
  joint: NonNullable<Overview['joint']>;
  overall?: Overall;
  logTime: boolean;
}

export const jointLevels = jointEcdf(
  'levels',
  'Joint runtime ECDF: 51 levels',
  'Share of levels reached',
  'reachedLevels',
  ({ problems }) =>
    `Over ${countOf(problems, 'problem')}; on each, levels run evenly from the worst start to the target, or to the best value seen`,
);

export const jointRuntimes = jointEcdf(
  'ecdf',
  'Joint runtime ECDF: the targets',
  'Share of trials',
  'reached',
  ({ problemsWithTarget }) =>
    `Trials that have reached their target, over the ${countOf(problemsWithTarget, 'problem')} with one`,
);

function jointEcdf(
  name: string,
  title: string,
  share: string,
  key: 'reached' | 'reachedLevels',
  caption: (joint: JointScene['joint']) => string,
): FigureKind<JointScene> {
  return {
    name,
    title,
    picture({ joint, overall, logTime }, theme): Picture {
      const lines = joint.entries.map((entry) => ({
        ...entry,
        label: entry.name,
        best: overall?.entries.some((ranked) => ranked.best && ranked.name === entry.name) ?? false,
        evaluations: joint.evaluations,
        columns: [entry[key] ?? []],
      }));
      return {
        ...stepLines(lines, ['Setting', share], formatShare, logTime, theme),
        y: shareAxis(share, theme),
        caption: () => caption(joint),
      };
    },
  };
}
