// Sorts the runs of a comparison into those that can share a chart.
import { groups } from 'd3-array';
import { describeGoal, letterOf } from '../../src/format/differences.js';
import { listOf } from '../../src/format/wording.js';
import type { StartEvent } from '../../src/records/events.js';

interface Placed {
  start: StartEvent;
  index: number;
}

/** Runs with one objective are all alike. Others need the same objectives, with the same goals and in the same order. */
export function byObjectives<Run>(runs: Run[], startOf: (run: Run) => StartEvent): Run[][] {
  return groups(runs, (run) => JSON.stringify(startOf(run).objectives)).map(([, alike]) => alike);
}

/** "A and C" */
export function lettersOf(runs: Pick<Placed, 'index'>[]): string {
  return listOf(runs.map(({ index }) => letterOf(index)));
}

/** Undefined where all the runs are alike. */
export function describeApart(sorted: Placed[][]): string | undefined {
  if (sorted.length < 2) return undefined;
  const clauses = sorted.map((alike) => {
    const { start } = alike[0];
    return `${lettersOf(alike)} ${alike.length > 1 ? 'have' : 'has'} ${start.objectives ? describeGoal(start) : 'one objective'}`;
  });
  return `These runs have different objectives, so they are charted apart, and their figures cannot be compared. ${clauses.join('; ')}.`;
}
