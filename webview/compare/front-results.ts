// The rows of a comparison's results that describe fronts.
import { least } from 'd3-array';
import { formatCount, formatNumber } from '../../src/format/wording.js';
import type { FrontSnapshot } from '../../src/records/events.js';
import { frontAt, pointsOf } from '../../src/records/fronts.js';
import { costSign } from '../../src/space/goal.js';
import { describeScale, scaleOfRuns, shareOfFront } from '../../src/statistics/front-scale.js';
import { HYPERVOLUME, VOLUME_DIGITS } from '../charts/progress/hypervolume.js';
import { formatFitness } from '../plot/labels.js';
import { byObjectives, lettersOf } from './by-objectives.js';
import type { PlacedRun } from './run-charts.js';

/** By the name of a row. */
export type Cells = Record<string, (run: PlacedRun) => string>;

/** Runs with the same objectives share a scale and its rows, so that no row holds figures that cannot be compared. */
export function frontResults(runs: PlacedRun[]): { cells: Cells; scales: string[] } {
  const sorted = byObjectives(runs, ({ state }) => state.start);
  const cells: Cells = {};
  const scales: string[] = [];
  for (const alike of sorted) {
    const states = alike.map(({ state }) => state);
    const { objectives } = states[0].start;
    if (!objectives) continue;
    const whose = sorted.length > 1 ? `${lettersOf(alike)}: ` : '';
    const addRow = (name: string, cellOf: (front: FrontSnapshot) => string): void => {
      cells[whose + name] = (run) => {
        if (!alike.includes(run)) return '';
        const front = frontAt(run.state);
        return front ? cellOf(front) : '–';
      };
    };
    const scale = scaleOfRuns(objectives, states);
    if (scale) scales.push(whose + describeScale(objectives, scale));
    addRow(HYPERVOLUME, (front) => (scale ? formatNumber(shareOfFront(front, scale), VOLUME_DIGITS) : '–'));
    addRow(
      'Solutions on the front',
      ({ found, thinned }) => formatCount(found.length) + (thinned ? ', thinned' : ''),
    );
    objectives.forEach(({ name, goal }, k) =>
      addRow(`${goal === 'maximize' ? 'Highest' : 'Lowest'} ${name}`, (front) =>
        formatFitness(least(pointsOf(front), (point) => costSign(goal) * point[k])?.[k], VOLUME_DIGITS),
      ),
    );
  }
  return { cells, scales };
}
