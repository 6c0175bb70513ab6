import { TOP_SIZE } from '../space/limits.js';
import type {
  Best,
  CheckpointEvent,
  Drawing,
  EndEvent,
  EvaluationsEvent,
  Frame,
  FrameEvent,
  FrontEvent,
  FrontSnapshot,
  HistoryEvent,
  ImprovementsEvent,
  InteractionsEvent,
  Point,
  ResumeEvent,
  RunEvent,
  SkippedCall,
  StartEvent,
  SteerEvent,
} from './events.js';
import { countRecorded } from './evaluations.js';
import { frontIn } from './fronts.js';
import { applyAsked, applyTold, createOutside, type Outside } from './outside.js';
import { thinFrames } from './thinning.js';
import { without } from './without.js';

/** Probabilities held in memory for one run, over all its frames. */
const CELL_BUDGET = 12_000_000;
const MIN_FRAMES = 24;

/** All that is known of a run, live or saved. It is plain data, so it can be posted to a view. */
export interface RunState {
  start: StartEvent;
  /** One for each logged frame, in order. */
  points: Point[];
  /** The logged frames, in order; thinned when they would not fit in memory. */
  frames: Frame[];
  /** The newest frame, logged or not. */
  latest?: Frame;
  best: Best | null;
  improvements: Pick<ImprovementsEvent, 'evaluations' | 'values'>;
  /** The run's first evaluations; `recordedEvaluations` reads them. */
  evaluations: EvaluationsEvent[];
  /** The scores that it was given; `givenScores` reads them. */
  history?: HistoryEvent;
  /** As of the end or the last checkpoint; `topOf` brings it up to date. */
  top?: Best[];
  /** The first skipped calls, as of the end or the last checkpoint. */
  failures?: SkippedCall[];
  /** The latest that is known of which bits act together. */
  interactions?: InteractionsEvent;
  /** What was known before that, in order. */
  earlierInteractions?: InteractionsEvent[];
  /** The logged drawings, in order; `drawingAt` reads them. */
  drawings?: Drawing[];
  /** One that is newer than those. */
  liveDrawing?: Drawing;
  /** With several objectives: the logged fronts in order, and one that is newer than those. `frontAt` reads them. */
  fronts?: FrontEvent[];
  liveFront?: FrontSnapshot;
  /** The changes made during the run, in order. `start.options` are those that it began with. */
  steering?: SteerEvent[];
  /** Where the scores come from outside: what was asked and told. */
  outside?: Outside;
  end?: EndEvent;
}

export function initialState(start: StartEvent): RunState {
  return {
    start,
    points: [],
    frames: [],
    best: null,
    improvements: { evaluations: [], values: [] },
    evaluations: [],
  };
}

/** Up to ten best distinct feasible solutions, of which the first is `best`. */
export function topOf({ best, top = [] }: Pick<RunState, 'best' | 'top'>): Best[] {
  if (!best || best.fitness === null) return [];
  // Scores from before the noise was found have no error.
  const isAlike = ({ samples }: Best): boolean => (samples === undefined) === (best.samples === undefined);
  return [best, ...top.filter((other) => other.bits !== best.bits && isAlike(other))].slice(0, TOP_SIZE);
}

type Found = Pick<Best, 'evaluation' | 'fitness'>;

/** Whether both are of one solution. Those that were given all have the evaluation 0. */
export function isOfSame(a?: Found | null, b?: Found | null): boolean {
  return a?.evaluation === b?.evaluation && (a?.evaluation !== 0 || a.fitness === b?.fitness);
}

/** What the log says was known of the interactions after that many evaluations. */
export function interactionsAt(state: RunState, at: number): InteractionsEvent | undefined {
  return [...(state.earlierInteractions ?? []), state.interactions].findLast(
    (event) => event && event.evaluations <= at,
  );
}

/** Whether its answer is re-measured: the file declares noise, or the run found some and has measured since. */
export function isNoisy({ start, best }: RunState): boolean {
  return start.noisy === true || best?.samples !== undefined;
}

/** The one reducer. It changes `state` in place, because a run has thousands of events. */
export function applyEvent(state: RunState, event: Exclude<RunEvent, StartEvent>): void {
  switch (event.type) {
    case 'frame':
      state.latest = event;
      state.points.push(pointOf(event));
      state.frames.push(event);
      keepWithinBudget(state);
      break;
    case 'progress':
      state.latest = event;
      state.best = event.bestSoFar;
      break;
    case 'best':
      state.best = without(event, ['type']);
      break;
    case 'improvements':
      if (event.afresh) state.improvements = { evaluations: [], values: [] };
      // Noise passes for interactions.
      if (event.afresh && state.interactions?.measured) delete state.interactions;
      if (event.afresh)
        state.earlierInteractions &&= state.earlierInteractions.filter(({ measured }) => !measured);
      for (const evaluation of event.evaluations) state.improvements.evaluations.push(evaluation);
      for (const value of event.values) state.improvements.values.push(value);
      break;
    case 'evaluations':
      // Each string builds on the one before, so nothing after a gap can be read.
      if (event.first === countRecorded(state) + 1) state.evaluations.push(event);
      break;
    case 'history':
      state.history = event;
      break;
    case 'interactions':
      if (state.interactions) (state.earlierInteractions ??= []).push(state.interactions);
      state.interactions = event;
      break;
    case 'drawing':
      // A resumed run may draw the last one again.
      if (!isOfSame(state.drawings?.at(-1), event)) (state.drawings ??= []).push(without(event, ['type']));
      delete state.liveDrawing;
      break;
    case 'liveDrawing':
      state.liveDrawing = event;
      break;
    case 'front':
      (state.fronts ??= []).push(event);
      delete state.liveFront;
      break;
    case 'liveFront':
      state.liveFront = event;
      break;
    case 'steer':
      if (event.changes.hold) [state.best, state.top] = [null, []];
      state.steering = [...(state.steering ?? []), event];
      for (const moments of [state.points, state.frames])
        while (moments.at(-1)?.evaluations === event.evaluations) moments.pop();
      break;
    case 'asked': {
      const { start } = state;
      const { maxEvaluations } = event;
      applyAsked((state.outside ??= createOutside()), event, start.bits);
      if (maxEvaluations) state.start = { ...start, options: { ...start.options, maxEvaluations } };
      break;
    }
    case 'told':
      applyTold((state.outside ??= createOutside()), event);
      break;
    case 'checkpoint':
      keepFindings(state, event);
      catchUp(state, event);
      break;
    case 'resume':
      rewind(state, event);
      break;
    case 'end':
      keepFindings(state, event);
      state.end = event;
      delete state.liveDrawing;
      delete state.liveFront;
      state.best = event.best;
      state.latest = state.frames.at(-1);
      break;
  }
}

function keepFindings(state: RunState, { top, failures }: CheckpointEvent | EndEvent): void {
  if (top) state.top = top;
  if (failures) state.failures = failures;
}

/** Thinning looks at every frame, so it makes room for many more at once. */
function keepWithinBudget({ frames, start }: RunState): void {
  const size = start.bits + (frames[0].chances?.length ?? 0);
  const limit = Math.max(MIN_FRAMES, Math.floor(CELL_BUDGET / size));
  if (frames.length > limit) thinFrames(frames, limit - Math.floor(limit / 32));
}

/** A killed run's checkpoint can be far ahead of its last frame. */
function catchUp(state: RunState, checkpoint: CheckpointEvent): void {
  const { evaluations, seconds, best, failedEvaluations, gainedAt, found } = checkpoint;
  if (!state.latest || evaluations < state.latest.evaluations) return;
  if (found) state.liveFront = frontIn(checkpoint);
  if (evaluations === state.latest.evaluations) return;
  state.latest = {
    ...state.latest,
    evaluations,
    seconds,
    best: best?.fitness ?? null,
    ...(failedEvaluations && { failedEvaluations }),
    ...(gainedAt && { gainedAt }),
  };
  state.best = best;
}

/** Tests a frame among all. A run's closing frame goes, even if it has the same count as its last scheduled one. */
export function survivesResume(lastFrame: number) {
  return ({ evaluations }: Counted, index: number, all: Counted[]): boolean =>
    evaluations <= lastFrame && evaluations !== all[index - 1]?.evaluations;
}

type Counted = Pick<Point, 'evaluations'>;

function rewind(
  state: RunState,
  { evaluations: done, lastFrame, steered, best, options, changes }: ResumeEvent,
): void {
  const kept = survivesResume(lastFrame);
  const { evaluations, values } = state.improvements;
  values.length = evaluations.length = evaluations.findLastIndex((evaluation) => evaluation <= lastFrame) + 1;
  state.start = { ...state.start, ...changes, options };
  state.points = state.points.filter(kept);
  state.frames = state.frames.filter(kept);
  state.latest = state.frames.at(-1);
  state.best = best;
  state.evaluations = state.evaluations.filter(({ first }) => first <= done);
  state.drawings &&= state.drawings.filter(({ evaluation }) => evaluation <= lastFrame);
  state.fronts &&= state.fronts.filter(({ evaluations, closing }) => evaluations <= lastFrame && !closing);
  delete state.liveFront;
  if (steered) state.steering = state.steering?.slice(0, steered);
  else delete state.steering;
  delete state.end;
}

function pointOf(frame: FrameEvent): Point {
  const numbers = Object.entries(frame).filter(
    ([name, value]) => name !== 'type' && !ArrayBuffer.isView(value),
  );
  return Object.fromEntries(numbers) as Point;
}
