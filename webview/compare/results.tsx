import type { VNode } from 'preact';
import { namesOf } from '../../src/format/answer.js';
import { differingSettings, letterOf } from '../../src/format/differences.js';
import { formatEvaluation } from '../../src/format/history.js';
import { formatScore } from '../../src/format/score.js';
import { LABEL_DIGITS } from '../../src/space/value-text.js';
import { countOf, formatCount, formatDuration } from '../../src/format/wording.js';
import type { Best } from '../../src/records/events.js';
import { shorten } from '../plot/labels.js';
import { statusOf, totalsOf } from '../run/model.js';
import { Headings, Row, Sheet } from '../shell/table.js';
import { type Cells, frontResults } from './front-results.js';
import type { PlacedRun } from './run-charts.js';

const SHOWN_CHARACTERS = 80;

/** Shown when any of the runs has one objective. */
const BESTS: Cells = {
  'Best fitness': ({ state: { best, latest, start } }) =>
    best && !start.objectives ? formatScore(best) + (latest?.twoScores ? noiseNote(best) : '') : '–',
  'Found at evaluation': ({ state: { best, start } }) => {
    if (!best || best.fitness === null || start.objectives) return '–';
    return formatEvaluation(best) + (best.samples ? `, re-measured ${countOf(best.samples, 'time')}` : '');
  },
};

const COSTS: Cells = {
  Evaluations: ({ state }) => formatCount(totalsOf(state).evaluations),
  'Search time': ({ state }) => formatDuration(totalsOf(state).seconds),
};

/** Shown when any of the runs has phases. */
const CYCLES: Cells = {
  Phase: ({ state: { latest } }) => latest?.phase ?? '–',
  Restarts: ({ state: { latest } }) => (latest?.restarts === undefined ? '–' : formatCount(latest.restarts)),
};

/** Shown when any of the runs has variables and one objective. */
const VALUES: Cells = {
  'Best values': ({ state: { best, start } }) => {
    if (!best || !start.variables || start.objectives) return '–';
    const text = namesOf(start, best.bits, LABEL_DIGITS).join(', ');
    return (best.fitness === null ? 'Infeasible: ' : '') + shorten(text, SHOWN_CHARACTERS);
  },
};

function noiseNote({ samples }: Best): string {
  return samples === undefined ? ' (may be luck: undeclared noise)' : ' (found to be noisy)';
}

/** The table of results, and of the settings that differ. */
export function Results({ runs }: { runs: PlacedRun[] }): VNode {
  const letters = runs.map(({ index }) => letterOf(index));
  const fronts = frontResults(runs);
  const shown: Cells = {
    Status: (run) => statusOf(run).text,
    ...(runs.some(({ state }) => !state.start.objectives) && BESTS),
    ...fronts.cells,
    ...COSTS,
    ...(runs.some(({ state }) => state.start.variables && !state.start.objectives) && VALUES),
    ...(runs.some(({ state }) => state.latest?.phase) && CYCLES),
  };
  const differing = differingSettings(runs.map(({ state }) => state));
  return (
    <Sheet label="Results and settings">
      <table>
        <tbody data-test="results">
          <Headings columns={['Results', ...letters]} />
          {Object.entries(shown).map(([name, cellOf]) => (
            <Row cells={[name, ...runs.map(cellOf)]} />
          ))}
        </tbody>
        <tbody data-test="settings">
          <Headings
            columns={differing.length > 0 ? ['Settings that differ', ...letters] : ['No setting differs']}
          />
          {differing.map(({ name, cells }) => (
            <Row cells={[name, ...cells]} />
          ))}
        </tbody>
      </table>
      {fronts.scales.map((scale) => (
        <p class="muted" data-test="scale">
          {scale}
        </p>
      ))}
    </Sheet>
  );
}
