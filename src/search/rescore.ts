import { createEvaluator } from '../evaluation/evaluator.js';
import { type CallResult, objectivesOf, type Outcome, outcomeOf, sameScore } from '../evaluation/outcome.js';
import { formatScore } from '../format/score.js';
import { formatNumber } from '../format/wording.js';
import type { CheckedProblem } from '../problem/problem.js';
import type { Best } from '../records/events.js';
import { bitsOfText } from '../space/bits.js';
import { Population } from '../space/population.js';
import { quote } from '../space/usage-error.js';
import { Moments } from '../statistics/estimates.js';

const NOISY_SAMPLES = 20;
/** Wide, since a false alarm would turn good results away, and a lone stored value may have been picked for its luck. */
const STANDARD_ERRORS = 6;

/** A small score may be a sum of terms as large as the other scores. Larger ones than this may be penalties. */
const LARGEST_TERM = 1000;

export type StoredScore = Pick<
  Best,
  'bits' | 'fitness' | 'objectives' | 'violation' | 'samples' | 'standardError' | 'standardErrors'
>;

export interface Mismatch {
  /** With several objectives: the one that differs, of which both scores then speak. */
  objective?: string;
  stored: StoredScore;
  now: Pick<StoredScore, 'fitness' | 'violation'>;
}

/** Scores stored strings again, and gives the first that no longer scores so, beyond a known `jitter`. Rejects with the user's error. */
export async function findMismatch(
  problem: CheckedProblem,
  scores: readonly StoredScore[],
  jitter = 0,
): Promise<Mismatch | undefined> {
  const evaluate = createEvaluator(problem, 0);
  let calls = 0;
  for (const whole of scores) {
    const string = new Population(bitsOfText(whole.bits), problem.bits);
    // All the objectives are judged by the same calls.
    const results: CallResult[] = [];
    for (const [k, objective] of (problem.objectives?.map(({ name }) => name) ?? [undefined]).entries()) {
      const sizes = scores.map((each) => Math.abs(partOf(each, objective).fitness ?? 0));
      let used = 0;
      const score = async (): Promise<Outcome> => {
        const result = (results[used++] ??= await evaluate(string, 0, ++calls));
        return objectivesOf(result)?.[k] ?? outcomeOf(result);
      };
      const stored = partOf(whole, objective);
      const now = await differingScore(stored, score, {
        scale: Math.min(LARGEST_TERM, Math.max(...sizes)),
        jitter,
      });
      if (now) return { stored, now, ...(whole.objectives && now.fitness !== null && { objective }) };
    }
  }
  return undefined;
}

function partOf(score: StoredScore, objective?: string): StoredScore {
  if (objective === undefined || !score.objectives) return score;
  return { ...score, fitness: score.objectives[objective], standardError: score.standardErrors?.[objective] };
}

/** A function that gives one string several values is judged by its mean, whether or not it declares noise. */
async function differingScore(
  stored: StoredScore,
  score: () => Promise<Outcome>,
  { scale, jitter }: { scale: number; jitter: number },
): Promise<Mismatch['now'] | undefined> {
  const feasible = stored.fitness !== null;
  const expected = stored.fitness ?? stored.violation;
  const moments = new Moments(1);
  let outcome: Outcome;
  let varies = stored.samples !== undefined;
  do {
    outcome = await score();
    const value = typeof outcome === 'number' ? outcome : outcome.violation;
    if ((typeof outcome === 'number') !== feasible) return scoreOf(outcome);
    if (sameScore(value, expected, feasible ? scale : 0)) return undefined;
    if (!Number.isFinite(value - expected)) return scoreOf(outcome);
    varies ||= moments.counts[0] > 0 && !sameScore(value, moments.means[0]);
    moments.add(0, value);
  } while (moments.counts[0] < (varies ? NOISY_SAMPLES : 2));

  const { samples = 1, standardError = 0 } = stored;
  const deviation = Math.max(moments.deviation(0), standardError * Math.sqrt(samples), feasible ? jitter : 0);
  const allowed = STANDARD_ERRORS * deviation * Math.sqrt(1 / samples + 1 / moments.counts[0]);
  const [mean] = moments.means;
  return Math.abs(mean - expected) <= allowed ? undefined : scoreOf(feasible ? mean : { violation: mean });
}

export function scoreOf(outcome: Outcome): Mismatch['now'] {
  return typeof outcome === 'number'
    ? { fitness: outcome, violation: 0 }
    : { fitness: null, violation: outcome.violation };
}

/** "a string that scored 20 now scores 2000". */
export function describeMismatch({ stored, now, objective }: Mismatch): string {
  const text = (score: Mismatch['now']): string =>
    score.fitness === null ? `a violation of ${formatNumber(score.violation)}` : formatScore(score);
  const place = objective === undefined ? '' : ` in ${quote(objective)}`;
  return `a string that scored ${text(stored)}${place} now scores ${text(now)}`;
}
