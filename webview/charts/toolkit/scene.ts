import { countOf } from '../../../src/format/wording.js';
import type {
  Best,
  Frame,
  InteractionsEvent,
  Linkage,
  Point,
  StartEvent,
  SteerEvent,
} from '../../../src/records/events.js';
import { isNoisy, type RunState } from '../../../src/records/state.js';
import { Arrangement } from '../../plot/arrangement.js';
import { describeAmong } from '../../plot/meaning.js';
import { showsOneString } from '../../plot/phases.js';
import type { Range } from '../../plot/range.js';
import { bitRows, bitsOfRows, rowsOf, rowsOfBits, type Rows } from '../../plot/rows.js';
import { withLatest } from '../../plot/timeline.js';
import type { Limits, TradeOff } from '../../plot/trade-off.js';

/** What a user can ask for by working on a chart. */
export interface SceneActions {
  zoomTime(range: Range | undefined): void;
  zoomBits(range: Range | undefined): void;
  toggleBits(bits: number[]): void;
  select(bits: number[]): void;
  goTo(evaluations: number): void;
  /** Makes a member of the front the answer. */
  pick(member: Best): void;
  /** Makes the best within these limits the answer. */
  limit(limits: Limits): void;
  /** Sets a bit's probability in a live run. */
  place?(bit: number, probability: number): void;
}

/** All that the charts of a run draw from. What they must agree on, such as the span of time, is decided here. */
export interface RunScene {
  start: StartEvent;
  /** Declared, or found during the run. */
  noisy: boolean;
  /** What `frames`, `arrangement` and `selected` count in. The charts call a row a bit, whatever it stands for. */
  rows: Rows;
  /** Neither list is empty. */
  frames: Frame[];
  points: Point[];
  /** `frames` as they were logged, by bit. */
  logged: Frame[];
  /** The changes made during the run, in order. */
  steering: SteerEvent[];
  /** The frame that charts of a single moment show. */
  current: Frame;
  /** The run's best string, if it is feasible. */
  solution?: string;
  /** With several objectives: the front at the chosen moment, and the answer, whose string is `solution`. */
  tradeOff?: TradeOff;
  /** With several objectives: all the fronts that are known. */
  fronts: Pick<RunState, 'fronts' | 'liveFront'>;
  /** The latest that the run knows, if it has found any link. */
  linkage?: Linkage;
  /** The same as of the chosen moment. */
  currentLinkage?: InteractionsEvent;
  evaluations: Range;
  logTime: boolean;
  arrangement: Arrangement;
  /** In ascending order. */
  selected: number[];
  /** Without these, the charts can only be read. */
  actions?: SceneActions;
}

export function solutionOf({ best }: RunState): string | undefined {
  return best?.fitness === null ? undefined : best?.bits;
}

/** The whole run at its latest moment. Undefined until it has a frame. */
export function sceneOf(state: RunState): RunScene | undefined {
  const logged = withLatest(state.frames, state.latest);
  if (logged.length === 0) return undefined;
  const rows = rowsOf(state.start, logged[0]);
  const frames = logged.map((frame) => rows.project(frame));
  const current = frames[frames.length - 1];
  return {
    start: state.start,
    noisy: isNoisy(state),
    rows,
    frames,
    logged,
    points: withLatest(state.points, current),
    steering: state.steering ?? [],
    current,
    solution: solutionOf(state),
    fronts: { fronts: state.fronts, liveFront: state.liveFront },
    linkage: state.interactions?.pairs.length ? state.interactions : undefined,
    evaluations: { min: 0, max: Math.max(1, current.evaluations) },
    logTime: false,
    arrangement: new Arrangement(rows.count),
    selected: [],
  };
}

/** The same moment by bit, for what works on the string itself. */
export function byBit(scene: RunScene): RunScene {
  const { start, rows, frames, logged, current, selected, actions } = scene;
  if (!rows.space || rows.areBits) return scene;
  return {
    ...scene,
    rows: bitRows(start),
    frames: logged,
    current: logged[frames.indexOf(current)],
    arrangement: new Arrangement(start.bits),
    selected: bitsOfRows(rows, selected),
    actions: actions && {
      ...actions,
      zoomBits: () => undefined,
      toggleBits: (bits) => actions.toggleBits(rowsOfBits(rows, bits)),
      select: (bits) => actions.select(rowsOfBits(rows, bits)),
    },
  };
}

/** The caption of a chart of the values at one moment. `marks` is such as "dots mark". */
export function describeMoment({ current, solution, noisy, rows }: RunScene, marks?: string): string {
  let what = rows.areRecentShares ? 'Each value’s share among recent strings' : 'How likely each value is';
  if (current.among !== undefined)
    what = `Each value’s share among ${describeAmong(current.among, rows.areOfFront)}`;
  if (showsOneString(current)) what = `Each value’s probability while ${current.phase}, not learning,`;
  const when = `${what} after ${countOf(current.evaluations, 'evaluation')}`;
  return marks && solution !== undefined
    ? `${when}; ${marks} the run’s ${noisy || rows.areOfFront ? 'answer' : 'best'}`
    : when;
}
