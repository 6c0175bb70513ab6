import type { PlannedChanges } from '../algorithms/changes.js';
import type { ResolvedOptions } from '../algorithms/options.js';
import {
  type Best,
  type Failure,
  PROBABILITY_SCALE,
  type SkippedCall,
  type StopReason,
  type TwoScores,
  type UnreturnedCall,
} from '../records/events.js';
import { probabilitiesOf } from '../records/frame.js';
import { frontAt, membersOf } from '../records/fronts.js';
import { idOf, waitingOf } from '../records/outside.js';
import { type RunState, topOf } from '../records/state.js';
import { currentOptions } from '../records/steering.js';
import { chancesByName, type NamedChances } from '../space/chances.js';
import type { Hold } from '../space/holding.js';
import { MAX_NAMED_CHANCES } from '../space/limits.js';
import type { Goals, Objectives } from '../space/objectives.js';
import { withNames } from '../space/value-names.js';
import { valuesOfText } from '../space/values.js';
import { type PlacedVariable } from '../space/variables.js';
import { describeRunLinkage, type InteractionFields, interactionFields } from './interactions.js';
import { noticesOf } from './notices.js';
import { solutionAsJson, type SolutionToScore } from './outside.js';
import { standingOf } from './standing.js';

export interface RunResult<Values = Record<string, unknown>> extends InteractionFields {
  stopReason: StopReason;
  evaluations: number;
  generations: number;
  seed: number;
  /** The search alone. */
  seconds: number;
  /** Those that the run began with. */
  options: ResolvedOptions;
  /** The changes that were made during the run, if any. */
  steering?: PlannedChanges[];
  /** What was held at the end, which steering may have changed. `best`, `top` and `solutions` speak of that problem. */
  hold?: Hold;
  /** Null when no evaluation finished. */
  best: (Best & { id?: number; values?: Values }) | null;
  /** Up to ten best distinct feasible solutions, best first. Under noise each has its `samples` and `standardError`. */
  top: (Best & { id?: number; values?: Values })[];
  /** With several objectives: the solutions that nothing beats, best in the first objective first. `best` is a balanced one of them. */
  front?: (Best & { id?: number; values?: Values })[];
  /** Set where more solutions belong to the front than the 1,000 that it holds. */
  frontThinned?: true;
  /** How many scores of `history` the run learnt from, if it had any. They do not count in `evaluations`. */
  given?: number;
  /** How many calls failed and were skipped. */
  failedEvaluations: number;
  /** The first of those calls, with their inputs and causes. */
  failures?: SkippedCall[];
  /** With `exhausted`: how many different solutions there are, all of which were tried. */
  solutions?: number;
  /** Set where `probabilities` and `chances` are shares among this many of the best distinct solutions. */
  among?: number;
  /** What is known of the answer, such as "proved optimal, all 36 settings tried". */
  standing?: string;
  /** By bit. */
  probabilities: number[];
  /** With variables: the chance of each value, by the variable's name. Absent where the algorithm models only bits, and beyond a million chances. */
  chances?: Record<string, NamedChances>;
  /** Calls that `workers` or `concurrency` made ahead of the evaluation at which the run stopped. */
  unusedCalls?: number;
  /** Two values that one string scored, in a problem that does not declare `noisy`. */
  twoScores?: TwoScores;
  /** The largest difference between two scores of one solution, where it was too slight to change the search. */
  jitter?: number;
  unreturned?: UnreturnedCall;
  /** Where the scores come from outside: the solutions that have none yet. `best`, `top` and `front` then have ids too. */
  waiting?: SolutionToScore[];
  /** Plain sentences about the run. */
  notices: string[];
  failure?: Failure;
}

/** With several objectives, `front` is always there, and its members have them by name. */
export type ResultFor<G extends Goals, Values = Record<string, unknown>> = G extends string
  ? RunResult<Values>
  : Omit<RunResult<Values>, 'front'> & {
      front: (Omit<Best, 'objectives'> & { objectives: Objectives<G>; values?: Values })[];
    };

/** The result of a run; without an end record it counts as interrupted at its last frame. */
export function resultOf(state: RunState): RunResult {
  const { start, end, latest } = state;
  const probabilities = end?.probabilities ?? (latest ? probabilitiesOf(latest) : new Float64Array());
  const cells = end
    ? end.chances
    : latest?.chances && Float64Array.from(latest.chances, (level) => level / PROBABILITY_SCALE);
  const chances =
    start.variables &&
    probabilities.length > 0 &&
    (cells?.length ?? 0) <= MAX_NAMED_CHANCES &&
    chancesByName(start.variables, { chances: cells, probabilities });
  return { ...outlineOf(state), probabilities: Array.from(probabilities), ...(chances && { chances }) };
}

/** A result without its model, which can be a million objects. */
export type Outline = Omit<RunResult, 'probabilities' | 'chances'>;

export function outlineOf(state: RunState): Outline {
  const { start, end, latest, best } = state;
  const { evaluations = 0, generations = 0, seconds = 0, among, failedEvaluations = 0 } = end ?? latest ?? {};
  const standing = standingOf(state);
  const { hold = {} } = currentOptions(state);
  const front = frontAt(state);
  const named = (solution: Best): RunResult['top'][number] => {
    const id = idOf(state.outside, solution);
    return { ...(id && { id }), ...withValues(solution, start.variables) };
  };
  return {
    stopReason: end?.stopReason ?? 'interrupted',
    evaluations: Math.max(evaluations, best?.evaluation ?? 0),
    ...(state.history && { given: state.history.taken }),
    generations,
    seed: start.seed,
    seconds,
    options: start.options,
    ...(state.steering && {
      steering: state.steering.map(({ evaluations, changes }) => ({ evaluations, changes })),
    }),
    ...(Object.keys(hold).length > 0 && { hold }),
    best: best && named(best),
    top: topOf(state).map(named),
    ...(start.objectives && {
      front: front ? membersOf(front, start).map(named) : [],
    }),
    ...(front?.thinned && { frontThinned: true }),
    failedEvaluations,
    ...(state.failures && { failures: state.failures.map((call) => withInputValues(call, start.variables)) }),
    ...(end?.solutions && { solutions: end.solutions }),
    ...(among && { among }),
    ...(standing && { standing }),
    ...(end?.unusedCalls && { unusedCalls: end.unusedCalls }),
    ...(latest?.twoScores && { twoScores: latest.twoScores }),
    ...(latest?.jitter && { jitter: latest.jitter }),
    ...(end?.unreturned && { unreturned: end.unreturned }),
    ...(start.outside && { waiting: waitingOf(state).map((solution) => solutionAsJson(start, solution)) }),
    notices: noticesOf(state),
    ...interactionFields(state.interactions, describeRunLinkage(state)),
    ...(end?.failure && { failure: end.failure }),
  };
}

/** Names the best by its variables; with nothing feasible, that is the nearest miss. */
function withValues(best: Best, variables?: readonly PlacedVariable[]): RunResult['top'][number] {
  return variables ? { ...best, values: valuesOfText(variables, best.bits) } : best;
}

/** Names the input of a failed or unreturned call by its variables. */
export function withInputValues<Call extends Pick<Failure, 'input' | 'values'>>(
  call: Call,
  variables?: readonly PlacedVariable[],
): Call {
  if (!call.input || !variables) return call;
  const named = withNames(variables);
  const names = named === variables ? undefined : { names: valuesOfText(named, call.input) };
  return { ...call, values: valuesOfText(variables, call.input), ...names };
}
