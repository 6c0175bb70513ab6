import type * as schemas from './schemas.js';
import type { STOP_REASONS } from './stop-reasons.js';

export const LOG_FORMAT = 3;
export const LOG_SUFFIX = '.pbil.jsonl';

/** A frame holds each probability as round(p · PROBABILITY_SCALE); the scale is even, so ½ is exact. */
export const PROBABILITY_SCALE = 65_534;
/** A frame holds each path as s / threshold · PATH_SCALE; a gate is open where the magnitude exceeds the scale. */
export const PATH_SCALE = 32;

export type StopReason = (typeof STOP_REASONS)[number];

export type Best = schemas.Infer<typeof schemas.best>;
export type SourceLocation = schemas.Infer<typeof schemas.sourceLocation>;
export type Failure = schemas.Infer<typeof schemas.failure>;
/** A call of the user's code that was still under way when its run was cut off. */
export type UnreturnedCall = schemas.Infer<typeof schemas.unreturnedCall>;
/** A call that failed and was skipped. */
export type SkippedCall = schemas.Infer<typeof schemas.skippedCall>;
/** A fitness file as it ran. */
export type SavedCode = schemas.Infer<typeof schemas.savedCode>;
/** All that is needed to make a run again. */
export type RunRecipe = SavedCode &
  Pick<StartEvent, 'problem' | 'goal' | 'objectives' | 'bits' | 'options' | 'start'> & {
    history?: HistoryEvent;
  };
/** The second is null where the string was feasible only the first time. */
export type TwoScores = schemas.Infer<typeof schemas.twoScores>;
/** The numbers that describe a run at one moment. */
export type Point = schemas.Infer<typeof schemas.point>;
export type Frame = schemas.Infer<typeof schemas.frame>;
/** Which bits act together. */
export type Linkage = schemas.Infer<typeof schemas.linkage>;
export type Drawing = schemas.Infer<typeof schemas.drawing>;
/** A run's front at one moment; fronts.ts reads it. */
export type FrontSnapshot = schemas.Infer<typeof schemas.front>;

/** A score from outside: what `fitness` would return, or `failed`. */
export type Told = schemas.Infer<typeof schemas.told>;
/** What the file's `draw` and `describe` made of a solution. */
export type Portrait = schemas.Infer<typeof schemas.portrait>;

export type StartEvent = schemas.Infer<typeof schemas.startEvent>;
export type LoggedEvent = StartEvent | schemas.Infer<(typeof schemas.LATER_EVENTS)[number]>;
type Logged<Type> = Extract<LoggedEvent, { type: Type }>;

export type FrameEvent = Logged<'frame'>;
export type BestEvent = Logged<'best'>;
/** The strict improvements since the previous such record. */
export type ImprovementsEvent = Logged<'improvements'>;
/** Consecutive evaluations; `recordedEvaluations` reads them. */
export type EvaluationsEvent = Logged<'evaluations'>;
/** `givenScores` reads it. */
export type HistoryEvent = Logged<'history'>;
/** It replaces the one before. */
export type InteractionsEvent = Logged<'interactions'>;
export type FrontEvent = Logged<'front'>;
/** The run was changed between two generations. The frame that follows replaces any at the same evaluations. */
export type SteerEvent = Logged<'steer'>;
/** All that is needed to go on from one evaluation. */
export type CheckpointEvent = Logged<'checkpoint'>;
/** The run goes on from a checkpoint. What the log holds after `lastFrame` is superseded by what follows. */
export type ResumeEvent = Logged<'resume'>;
/** Solutions were handed out, to be scored from outside. */
export type AskedEvent = Logged<'asked'>;
export type ToldEvent = Logged<'told'>;
export type EndEvent = Logged<'end'>;

/** A frame for live viewers only. It follows the clock, so it is never logged. */
export interface ProgressEvent extends Frame {
  type: 'progress';
  bestSoFar: Best | null;
}

/** The same for a drawing. */
export interface LiveDrawingEvent extends Drawing {
  type: 'liveDrawing';
}

/** The same for a front. */
export interface LiveFrontEvent extends FrontSnapshot {
  type: 'liveFront';
}

export type RunEvent = LoggedEvent | ProgressEvent | LiveDrawingEvent | LiveFrontEvent;
