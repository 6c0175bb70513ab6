import type { Options } from '../algorithms/options.js';
import type { Answer, Pair, QuestionKind } from '../analysis/reports.js';
import type { Failure } from '../records/events.js';

/** Quick answers come first, since one question is answered at a time. */
export const TOPICS = [
  'objectives',
  'summary',
  'field',
  'paths',
  'step',
  'interactions',
  'basins',
] as const satisfies QuestionKind[];
export type Topic = (typeof TOPICS)[number];
export type Answers = { [Kind in Topic]: Answer<Kind> | null };

export type Hold = 'start' | 'zeros' | 'ones' | 'frame';
export type TrialRule = Pick<Options, 'learningRate' | 'populationSize' | 'selectionSize'>;

/** All that the user decides. Absent values are null, since a posted message drops `undefined`. */
export interface Choices {
  /** Which is analysed, where the file has several. */
  objective: string | null;
  pair: Pair;
  /** Where the bits outside the pair are, except those in `pinned`. */
  hold: Hold;
  pinned: Record<number, number>;
  /** The run's log, as a URI. */
  log: string | null;
  /** The evaluation count of the frame that `hold` means; null is the first. */
  frame: number | null;
  /** The pair's probabilities, from which paths start. */
  from: Pair | null;
  rule: TrialRule;
}

/** Applies a change, and drops the earlier choices that it makes meaningless. */
export function changed(choices: Choices, change: Partial<Choices>): Choices {
  const next = {
    ...choices,
    ...(change.pair && { from: null }),
    ...(change.hold && { pinned: {} }),
    ...(change.log !== undefined && { frame: null }),
    ...change,
  };
  return next.log === null && next.hold === 'frame' ? { ...next, hold: 'start' } : next;
}

/** The path that a run's probabilities took, for the two chosen bits. */
export interface Trail {
  points: { evaluations: number; at: Pair }[];
  /** The run was of other code than is analysed. */
  outdated: boolean;
  /** The run held values at some time. */
  wasHeld?: boolean;
}

export type Status =
  | { phase: 'working'; stage: string; fraction: number; evaluations: number }
  | { phase: 'done' | 'stopped' }
  /** The tab came back after a reload, and no code has run since. */
  | { phase: 'restored' }
  | { phase: 'failed'; failure: Failure };

/** Why a typed rule cannot be used. The answers stay those of the last rule that could. */
export interface Refusal {
  rule: TrialRule;
  /** The boxes to mark. */
  options: (keyof TrialRule)[];
  reason: string;
}

export interface LandscapeState extends Answers {
  name: string;
  /** The source saved in a log is analysed, in place of the file. */
  fromLog: boolean;
  status: Status;
  choices: Choices;
  refusal: Refusal | null;
  /** The chosen probability of each bit. */
  point: Float64Array | null;
  runs: { log: string; label: string }[];
  trail: Trail | null;
}

/** The members that changed; after `ready`, all of them. */
export type LandscapeUpdate = Partial<LandscapeState>;

export type LandscapeIntent =
  /** With the choices that the page remembers, which outlive a reload of the window. */
  | { type: 'ready'; choices?: Choices }
  | { type: 'choose'; change: Partial<Choices> }
  | { type: 'stop' }
  | { type: 'continue' }
  /** Reads the file afresh. */
  | { type: 'again' }
  | { type: 'copy'; text: string }
  | { type: 'revealFailure' };
