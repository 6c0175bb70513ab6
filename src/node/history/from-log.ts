// Scored solutions from an earlier run.
import type { ScoredShape } from '../../problem/history.js';
import { recordedEvaluations } from '../../records/evaluations.js';
import { frontAt, membersOf } from '../../records/fronts.js';
import { givenScores } from '../../records/history.js';
import { type RunState, topOf } from '../../records/state.js';
import { formatBits } from '../../space/bits.js';
import type { GivenScore } from '../../space/given.js';
import { roomInHistory } from '../../space/limits.js';
import { quote } from '../../space/usage-error.js';
import { createRefit } from '../log/refit.js';
import type { ReadRows } from './from-csv.js';

type Named = GivenScore & { name: string };

/** What the run was given, the evaluations that its log recorded, and its best solutions. With `only` the given ones, just those. */
export function historyFromLog(state: RunState, shape: ScoredShape, only?: 'given'): ReadRows {
  const refit = createRefit(state.start, shape);
  const places = placesOfScores(state, shape);
  const given = givenScores(state).map((row, index) => ({ ...row, name: `Given solution ${index + 1}` }));
  const all = only ? given : [...given, ...evaluated(state)];
  const best = only ? [] : bestOf(state);
  const kept = all.slice(Math.max(0, all.length + best.length - roomInHistory(shape.bits)));
  const known = new Set(kept.map(({ bits }) => bits));
  const read: ReadRows = { rows: [], leftOut: [] };
  for (const { name, bits, scores, violation } of [...kept, ...best.filter(({ bits }) => !known.has(bits))]) {
    try {
      read.rows.push({
        bits: refit(bits),
        ...(scores && { scores: places.map((k) => scores[k]) }),
        violation,
      });
    } catch (error) {
      read.leftOut.push(`${name} no longer fits: ${(error as Error).message}`);
    }
  }
  for (const { name } of all.slice(0, all.length - kept.length))
    read.leftOut.push(`${name} is past the limit.`);
  return read;
}

/** Where the logged run has each score of the problem. */
function placesOfScores({ start }: RunState, shape: ScoredShape): number[] {
  const [before, now] = [start, shape].map(
    ({ objectives }) => objectives?.map(({ name }) => name) ?? ['fitness'],
  );
  const missing = now.find((name) => !before.includes(name));
  if (missing !== undefined)
    throw new Error(`It has no scores of ${quote(missing)}, only of ${before.map(quote).join(', ')}.`);
  return now.map((name) => before.indexOf(name));
}

function evaluated(state: RunState): Named[] {
  return Array.from(recordedEvaluations(state), ({ evaluation, bits, fitness, objectives, violation }) => ({
    name: `Evaluation ${evaluation}`,
    bits: formatBits(bits),
    scores: fitness === null ? undefined : (objectives ?? [fitness]),
    violation,
  }));
}

/** A long run finds them after the last evaluation that its log records. */
function bestOf(state: RunState): Named[] {
  const { start, best } = state;
  const front = frontAt(state);
  const members = front ? membersOf(front, start) : topOf(state);
  return (members.length > 0 || !best ? members : [best]).map(
    ({ evaluation, bits, fitness, objectives, violation }) => ({
      name: `Evaluation ${evaluation}`,
      bits,
      scores:
        fitness === null
          ? undefined
          : (start.objectives?.map(({ name }) => objectives?.[name] ?? NaN) ?? [fitness]),
      violation,
    }),
  );
}
