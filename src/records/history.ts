// The scores that a run was given, as its log holds them.
import { formatBits } from '../space/bits.js';
import { unpackBits } from '../space/population.js';
import type { GivenScore } from '../space/given.js';
import type { RecordedEvaluation } from './evaluations.js';
import type { HistoryEvent, StartEvent } from './events.js';

const ONE = '1'.charCodeAt(0);

/** Where a run's history came from. */
export type HistoryOrigin = Pick<HistoryEvent, 'from' | 'requested' | 'leftOut'>;

export function packHistory(
  rows: readonly GivenScore[],
  bits: number,
): Pick<HistoryEvent, 'violations' | 'scores' | 'strings'> {
  const size = Math.ceil(bits / 8);
  const strings = new Uint8Array(rows.length * size);
  rows.forEach((row, j) => {
    for (let i = 0; i < bits; i++)
      if (row.bits.charCodeAt(i) === ONE) strings[j * size + (i >> 3)] |= 1 << (i & 7);
  });
  return {
    violations: Float64Array.from(rows, ({ violation }) => violation),
    scores: new Float64Array(rows.flatMap(({ scores = [] }) => scores)),
    strings,
  };
}

/** In the order given. */
export function givenScores({
  start: { bits, objectives },
  history,
}: {
  start: Pick<StartEvent, 'bits' | 'objectives'>;
  history?: HistoryEvent;
}): GivenScore[] {
  if (!history) return [];
  const [size, count, string] = [Math.ceil(bits / 8), objectives?.length ?? 1, new Uint8Array(bits)];
  let at = 0;
  return Array.from(history.violations, (violation, j) => ({
    bits: formatBits(unpackBits(history.strings.subarray(j * size, (j + 1) * size), string)),
    ...(violation === 0 && { scores: Array.from(history.scores.subarray(at, (at += count))) }),
    violation,
  }));
}

/** The last `most` of them, shaped like the evaluations of a log, with the number 0. */
export function* givenAsRecorded(
  state: Parameters<typeof givenScores>[0],
  most = Infinity,
): Generator<RecordedEvaluation> {
  const rows = givenScores(state);
  for (const { bits, scores, violation } of rows.slice(Math.max(0, rows.length - most))) {
    yield {
      evaluation: 0,
      bits: Uint8Array.from(bits, Number),
      fitness: scores?.[0] ?? null,
      ...(scores && state.start.objectives && { objectives: [...scores] }),
      violation,
      ...(violation === Infinity && { failure: '' }),
    };
  }
}
