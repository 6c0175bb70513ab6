// Reads and checks the scores that come from outside.
import { type Amounts, createScores, type Points, type Scores } from '../../algorithms/ranking.js';
import { type CallResult, objectivesOf, outcomeOf, storeOutcome } from '../../evaluation/outcome.js';
import { createJointReader, readFitness, readObjectives } from '../../evaluation/returned.js';
import { formatCount } from '../../format/wording.js';
import type { Told, ToldEvent } from '../../records/events.js';
import type { Outside } from '../../records/outside.js';
import { checkLimit, MAX_ASKED, MAX_ASKED_AT_ONCE, MAX_ASKED_BITS } from '../../space/limits.js';
import { flipped, type Objective } from '../../space/objectives.js';
import { isRecord, type RuleReader, violationsOf } from '../../space/rules.js';
import { BadValueError, NotANumberError, quote, UsageError } from '../../space/usage-error.js';

export const FAILED: CallResult = { violation: Infinity, failure: 'It was told as failed.' };

const NUMBER = /^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?)$/i;

/** A score as it is typed: a number, `failed` or JSON. It takes the `nan` and `inf` that other languages print. */
export function parseScore(typed: string): Told {
  const text = typed.trim();
  if (/^(failed|[+-]?nan)$/i.test(text)) return 'failed';
  if (NUMBER.test(text)) return Number(text.replace(/inf(inity)?/i, 'Infinity'));
  try {
    const value: unknown = JSON.parse(text);
    if (isRecord(value)) return value as Told;
  } catch {
    // The error below says what a score may be.
  }
  const hint = /^[+-]?\d+,\d+$/.test(text) ? ' Write a decimal point, and no commas.' : '';
  throw new UsageError(
    `A score must be a number, failed, or JSON such as {"fitness": 3, "violation": 0}, not ${quote(typed)}.${hint}`,
  );
}

/** Reads the scores of one search, all of which must name the same rules. */
export class ScoreReader {
  private readonly rules: RuleReader = createJointReader();

  constructor(private readonly objectives?: readonly Objective[]) {}

  /** NaN anywhere in it makes it a failure. A refusal calls it that of "solution 3", or the like. */
  read(score: unknown, noun: string, number: number): CallResult {
    if (score === 'failed' || Number.isNaN(score)) return FAILED;
    const { objectives, rules } = this;
    if (typeof score === 'number' && !objectives) return score;
    try {
      return objectives ? readObjectives(score, objectives, rules) : readFitness(score, rules);
    } catch (error) {
      if (error instanceof NotANumberError) return FAILED;
      if (!(error instanceof BadValueError)) throw error;
      const cause = error.message
        .replace('fitness returned', 'you gave')
        .replace(/(must|may) return/g, '$1 be')
        .replace('return a violation', 'give a violation')
        .replace(' Is a return missing?', '')
        .replace(/([Ee]very|earlier) call/g, '$1 score');
      throw new UsageError(
        `The score of ${noun} ${number} does not fit: ${cause[0].toLowerCase()}${cause.slice(1)}`,
      );
    }
  }

  /** One score from two parts. Null, a score that has not come, stays so unless a rule is broken. */
  joined(score: unknown, violation: unknown, index: number): unknown {
    const ruled = { fitness: 0, violation };
    if (score === null || score === 'failed') {
      const result = new ScoreReader().read(ruled, 'string', index);
      return typeof result === 'object' && 'violation' in result ? { violation } : score;
    }
    return this.objectives ? { ...(isRecord(score) && score), violation } : { fitness: score, violation };
  }

  /** The plain form in which a result is kept. */
  toldOf(result: CallResult): Told {
    if (typeof result === 'number') return result;
    if ('failure' in result) return 'failed';
    const { amounts, rules } = result;
    const ruled = amounts && rules && { violation: violationsOf(rules, amounts) ?? amounts[0] };
    if (!('fitness' in result)) return { ...ruled };
    const named = this.objectives?.map(({ name }, k) => [name, result.objectives?.[k]]);
    return { ...(named ? Object.fromEntries(named) : { fitness: result.fitness }), ...ruled };
  }
}

/** Results as an algorithm is told them. */
export function scoresOf(
  results: readonly CallResult[],
  sign: number,
  objectives?: readonly Objective[],
  scores = createScores(results.length),
): Scores & { points?: Points } {
  const { costs, violations } = scores;
  const points: Points | undefined = objectives && [];
  let amounts: Amounts | undefined;
  for (let j = 0; j < results.length; j++) {
    const result = results[j];
    storeOutcome(outcomeOf(result), sign, scores, j);
    if (typeof result === 'number') continue;
    if (result.amounts) (amounts ??= [])[j] = result.amounts;
    const values = objectivesOf(result);
    if (points && objectives && values) points[j] = flipped(objectives, values);
  }
  return { costs, violations, amounts, points };
}

/** Refuses a round of `count` solutions of that many bits, after those that were `asked` before. */
export function checkCount(count: number, asked = 0, bits = 0): void {
  if (!Number.isInteger(count) || count < 1)
    throw new UsageError(`count must be a whole number from 1, not ${quote(count)}.`, 'count');
  checkLimit('The number of solutions in one ask', count, MAX_ASKED_AT_ONCE, 'count');
  checkLimit('The number of solutions asked for in all', asked + count, MAX_ASKED, 'count');
  checkLimit('bits × the solutions asked for in all', (asked + count) * bits, MAX_ASKED_BITS, 'count');
}

/** The record of these scores. It throws if any of them is wrong, and changes nothing either way. */
export function checkScores(
  { solutions }: Outside,
  objectives: readonly Objective[] | undefined,
  given: Iterable<readonly [id: unknown, score: unknown]>,
  correct = false,
): Pick<ToldEvent, 'scores' | 'corrected'> {
  const scores = new Map<number, unknown>();
  for (const [key, score] of given) {
    const solution = /^\d+$/.test(String(key)) ? solutions[Number(key) - 1] : undefined;
    if (!solution) {
      const known = solutions.length > 0 ? `Ids go from 1 to ${formatCount(solutions.length)}` : 'Ask first';
      throw new UsageError(`No solution has the id ${quote(key)}. ${known}.`);
    }
    const { id, score: before } = solution;
    if (scores.has(id)) throw new UsageError(`Solution ${id} is given two scores.`);
    if (correct && before === undefined) throw new UsageError(`Solution ${id} has no score to correct.`);
    if (!correct && before !== undefined) {
      const shown = typeof before === 'object' ? JSON.stringify(before) : before;
      throw new UsageError(`Solution ${id} has a score already: ${shown}.`, 'correct');
    }
    scores.set(id, score);
  }

  const reader = new ScoreReader(objectives);
  const hasRules = (score: unknown): boolean => isRecord(score) && 'violation' in score;
  const ruled =
    [...scores.values()].some(hasRules) &&
    solutions.find(({ id, score }) => hasRules(score) && !scores.has(id));
  if (ruled) reader.read(ruled.score, 'solution', ruled.id);
  return {
    scores: Array.from(scores, ([id, score]) => ({
      id,
      score: reader.toldOf(reader.read(score, 'solution', id)),
    })),
    ...(correct && { corrected: true as const }),
  };
}
