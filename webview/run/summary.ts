import type { RunState } from '../../src/runlog/state.js';
import {
  formatDuration,
  describeOptions,
  formatCount,
  formatNumber,
  formatRate,
} from '../../src/runlog/wording.js';
import { formatFitness } from '../plot/labels.js';
import { element, setItems, setText } from '../shell/dom.js';
import type { Part } from './model.js';

interface Statistic {
  /** The `data-test` attribute. */
  name: string;
  label: string;
  value(state: RunState): string;
  detail(state: RunState): string;
}

const STATISTICS: Statistic[] = [
  {
    name: 'best-fitness',
    label: 'Best fitness',
    value: ({ best }) => (best?.fitness === null ? 'Infeasible' : formatFitness(best?.fitness)),
    detail({ best }) {
      if (!best) return 'none yet';
      return best.fitness === null
        ? `violation ${formatNumber(best.violation)}`
        : `at evaluation ${formatCount(best.evaluation)}`;
    },
  },
  {
    name: 'evaluations',
    label: 'Evaluations',
    value: (state) => formatCount(totalsOf(state).evaluations),
    detail: (state) => `generation ${formatCount(totalsOf(state).generations)}`,
  },
  {
    name: 'rate',
    label: 'Rate',
    value: (state) => formatRate(totalsOf(state).evaluations, totalsOf(state).seconds),
    detail: (state) => `search time ${formatDuration(totalsOf(state).seconds)}`,
  },
  { name: 'seed', label: 'Seed', value: ({ start }) => String(start.seed), detail: () => '' },
];

export function createSummary(): Part {
  const cells = STATISTICS.map((statistic) => ({
    statistic,
    value: element('dd', { class: 'value', 'data-test': statistic.name }),
    detail: element('dd', { class: 'muted' }),
  }));
  const statistics = cells.map(({ statistic, value, detail }) =>
    element('div', {}, element('dt', { class: 'muted' }, statistic.label), value, detail),
  );
  const settings = element('ul', { class: 'settings', 'aria-label': 'Settings', 'data-test': 'settings' });
  return {
    element: element(
      'div',
      { class: 'summary' },
      element('dl', { class: 'statistics' }, ...statistics),
      settings,
    ),
    show({ state }) {
      for (const { statistic, value, detail } of cells) {
        setText(value, statistic.value(state));
        setText(detail, statistic.detail(state));
      }
      setItems(settings, settingsOf(state), (text) => element('li', {}, text));
    },
  };
}

function totalsOf({ end, latest }: RunState): { evaluations: number; generations: number; seconds: number } {
  return end ?? latest ?? { evaluations: 0, generations: 0, seconds: 0 };
}

function settingsOf({ start: { bits, goal, target, options } }: RunState): string[] {
  return [
    `${formatCount(bits)} ${bits === 1 ? 'bit' : 'bits'}`,
    goal,
    ...(target === undefined ? [] : [`target ${formatNumber(target)}`]),
    ...describeOptions(options),
    `budget ${formatCount(options.maxEvaluations)}`,
  ];
}
