import type { Dominance, LandscapeSummary, ScoredString } from '../../src/analysis/reports.js';
import { DOMINANCE_PHRASES, substitutionNote } from '../../src/analysis/wording.js';
import { countOf, formatCount, formatNumber } from '../../src/runlog/wording.js';
import { element, terms } from '../shell/dom.js';
import type { Part } from './model.js';
import { describeLinearity, describeMethod } from './wording.js';

export function createSummary(): Part {
  const section = element('section', { class: 'stack', 'aria-label': 'Summary' });
  let shown: LandscapeSummary | undefined;
  return {
    element: section,
    show({ summary }) {
      if (summary === shown) return;
      shown = summary;
      const { substitutedFor, optima, exhaustive, bits, goal } = summary;
      const cards = [
        card(
          'method',
          exhaustive ? 'Exact summary' : 'Estimated summary',
          element('p', {}, describeMethod(summary)),
          element('p', { class: 'muted' }, `${countOf(bits, 'bit')}, to ${goal}`),
        ),
        card('linearity', describeLinearity(summary), tally(summary.dominance)),
        ...(optima ? [optimaCard('global', optima.global), optimaCard('local', optima.local)] : []),
      ];
      const notes = substitutedFor ? [substitutionNote(substitutedFor)] : [];
      section.replaceChildren(
        ...notes.map((note) => element('p', { class: 'alert info', 'data-test': 'substitution' }, note)),
        element('div', { class: 'findings' }, ...cards),
      );
    },
  };
}

function card(name: string, heading: string, ...content: HTMLElement[]): HTMLElement {
  return element('div', { class: 'card', 'data-test': name }, element('h2', {}, heading), ...content);
}

function tally(dominance: Dominance[]): HTMLElement {
  return element(
    'dl',
    {},
    ...terms(
      Object.entries(DOMINANCE_PHRASES).flatMap(([kind, phrase]): [string, string][] => {
        const count = dominance.filter((each) => each === kind).length;
        return count > 0 ? [[phrase, countOf(count, 'bit')]] : [];
      }),
    ),
  );
}

function optimaCard(
  kind: 'global' | 'local',
  { count, best }: { count: number; best: ScoredString[] },
): HTMLElement {
  const heading = `${formatCount(count)} ${kind} ${count === 1 ? 'optimum' : 'optima'}`;
  const notes = [
    ...(kind === 'local' ? ['No single flip improves these; global ones count.'] : []),
    ...(best.length < count ? [`${formatCount(best.length)} are listed.`] : []),
  ];
  const rows = best.map(({ bits, fitness }): [Node, string] => [
    element('code', {}, bits),
    fitness === null ? 'infeasible' : `f = ${formatNumber(fitness, 6)}`,
  ]);
  return card(
    `${kind}-optima`,
    heading,
    element('dl', { class: 'optima', tabindex: '0' }, ...terms(rows)),
    ...(notes.length > 0 ? [element('p', { class: 'muted' }, notes.join(' '))] : []),
  );
}
