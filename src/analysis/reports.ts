import type { AlgorithmName, Options, ResolvedOptions } from '../algorithms/options.js';
import type { Best, Drawing, Linkage } from '../records/events.js';
import type { Goal } from '../space/goal.js';
import type { Objective } from '../space/objectives.js';
import type { Units } from '../space/units.js';
import type { Variable } from '../space/variables.js';
import type { Estimate } from '../statistics/estimates.js';

/** Up to this many bits, or 2 to this power of distinct solutions, every one is evaluated. */
export const MAX_EXACT_BITS = 20;

export type { Estimate };

export interface ScoredString {
  bits: string;
  /** Only for an optimum of a problem with `variables`. */
  values?: Record<string, unknown>;
  /** Null when infeasible. */
  fitness: number | null;
}

/**
 * How a bit's two values compare over all settings of the other bits: one always wins, one wins or ties,
 * they always tie, or each wins somewhere. Under noise only a win on average can be shown.
 * A bit is blocked when no flip of it led from one feasible string to another.
 * In a very long string, most bits are not flipped at all.
 */
export type Dominance =
  | 'one'
  | 'zero'
  | 'oneOrTie'
  | 'zeroOrTie'
  | 'neutral'
  | 'mixed'
  | 'oneOnAverage'
  | 'zeroOnAverage'
  | 'undecided'
  | 'blocked'
  | 'unflipped';

/** What changing one variable does to a score while the others are held. */
export interface Effect {
  /**
   * - `higher`, `lower`: a number got better that way, and never worse.
   * - `best`: no tried value ever beat `best`. `depends`: each was beaten somewhere.
   * - `matters`: it changed the score, and no more can be said. `none`: it never did.
   * - `beat`: under noise, `best` beat `worse` more often than chance explains. `undecided`: nothing did.
   * - `blocked`: no two of its values were feasible together. `fixed`: it has one value.
   * - `absent`: its branch, or its place in a list, was in no sample.
   */
  kind:
    | 'higher'
    | 'lower'
    | 'best'
    | 'depends'
    | 'matters'
    | 'none'
    | 'beat'
    | 'undecided'
    | 'blocked'
    | 'fixed'
    | 'absent'
    | 'unexamined';
  best?: unknown;
  worse?: unknown;
  /** Some step of the number changed nothing, or some value tied with the best. */
  ties?: boolean;
  /** The score's change for each unit of a number, where that was always the same. */
  slope?: number;
  /** The mean gap between the best and the worst value tried; for a sampled subset or ordering, that of one move. */
  spread?: number;
  /** It changed the score in `changed` of `compared` cases. For `beat`: the wins, and the pairs that did not tie. */
  changed?: number;
  compared?: number;
}

/** A variable, or one member of a list. */
export interface VariableEffect {
  name: string;
  kind: Variable['kind'];
  /** How many of its values were compared in every sample, where that is not all of them. */
  tried?: number;
  /** Among feasible solutions. */
  fitness: Effect;
  violation?: Effect;
  /** In a probe: it had no effect in the probed solutions, but had one in random solutions. */
  masked?: true;
}

/** The `violation` on its own, with all feasible strings tied. */
export interface ConstraintSummary {
  /** How many of `strings` are feasible: of all strings when exhaustive, and otherwise of random ones. With `variables`, each is a solution. */
  feasible: number;
  strings: number;
  /** The smallest that was found, by a search where that was needed; 0 once any string is feasible. */
  leastViolation: number;
  /** The value with the smaller violation wins. */
  dominance: Dominance[];
}

export interface LandscapeSummary {
  bits: number;
  goal: Goal;
  /** Where there are several: the one that all of this is about, and whose `goal` that is. */
  objective?: string;
  labels?: string[];
  /** What 0 and 1 stand for in each bit, where the variables are all yes or no. */
  meanings?: [string, string][];
  /** Only where the variables are more than yes or no. All else is then about distinct solutions, and no step is known. */
  variables?: VariableEffect[];
  /** The rule that is analysed. */
  options: ResolvedOptions;
  /** The file's own algorithm, when it is not the papers' rule and `pbil` with its defaults stands in. */
  substitutedFor?: AlgorithmName;
  /** False when `linear` and `dominance` rest on `contexts` sampled strings, which may miss a counterexample. */
  exhaustive: boolean;
  contexts: number;
  /** The problem declares noise, or a string scored two values. */
  noisy: boolean;
  undeclaredNoise: boolean;
  /** Of the fitness over feasible strings. Null under noise, or with too few feasible strings to tell. */
  linear: boolean | null;
  /** By the fitness of feasible strings, up to rounding. */
  dominance: Dominance[];
  /** Why the first call failed that `onFailure: 'skip'` passed over. Such strings count as infeasible. */
  firstFailure?: string;
  /** Only with a `violation`, or once a call has been skipped. */
  constraint?: ConstraintSummary;
  /** Only when exhaustive. A local optimum is a feasible string that no single flip, or move of a variable, improves, so global ones count too. */
  optima?: Record<'global' | 'local', { count: number; best: ScoredString[] }>;
}

export interface StepReport {
  at: number[];
  /** False when estimated by sampling. */
  exact: boolean;
  /** F(p): p plus the expected direction. With all weight on the best rank, the mean of the best string. */
  expectedBest: number[];
  /** 95% half-widths for `expectedBest`; all 0 when exact. */
  errors: number[];
  /** When exact, the likeliest selected strings: the chance of being the best of λ, and of being drawn once. */
  selected?: (ScoredString & { chance: number; drawn: number })[];
}

/** Two bits, with the others held. Each `held` entry is a probability, so 0 or 1 fixes a bit. */
export interface Plane {
  pair: [number, number];
  /** One for each bit; the pair's own entries are ignored. */
  held: number[];
}

export type Pair = [number, number];

export interface FieldReport {
  exact: boolean;
  /** F(p) − p on a square grid that includes the edges, with 95% half-widths. */
  arrows: { at: Pair; step: Pair; error: Pair }[];
  /** The mean finite fitness at the corners 00, 01, 10 and 11, where the first digit is `pair[0]`. */
  corners: (number | null)[];
}

/** Measured with no margin, until both probabilities are within 10⁻⁹ of 0 or 1. */
export interface BasinsReport {
  /** The cells along each side of the unit square; runs start at their centres. */
  size: number;
  /** Runs from each cell. */
  trials: number;
  /** `ends` counts the runs that ended at 00, 01, 10 and 11, and then those that did not settle. */
  cells: { at: Pair; ends: number[] }[];
}

export interface PathsReport {
  /** Runs from the point, thinned for drawing. `end` is a corner's index, or 4 for a run that did not settle. */
  paths: { points: Pair[]; end: number }[];
  /** The chance of each of those five ends, with 95% intervals, over `trials` runs. */
  chances: Estimate[];
  trials: number;
}

export interface InteractionsReport {
  /** Absent where nothing was measured, or the fit stopped before it found a link. */
  linkage?: Linkage;
  /** What its indices count. */
  units: Units;
  /**
   * - `exact`: from every string. `fitted`: a sum of terms explained every value checked.
   * - `budget`, `tangled`, `infeasible`: it stopped at `maxEvaluations`, at a fitness that is no such sum, or at a string without a finite one.
   * - `noisy`, `variables`, `large`, `blocked`: why nothing was measured. In the last, no pair has four feasible settings.
   */
  outcome:
    'exact' | 'fitted' | 'budget' | 'tangled' | 'infeasible' | 'noisy' | 'variables' | 'large' | 'blocked';
  evaluations: number;
  /** The limit where the strings are too many to try all. */
  maxEvaluations: number;
}

/** A `masked` bit has no effect in the probed strings, but has one where other bits differ. */
export type BitRole = 'one' | 'zero' | 'neutral' | 'masked' | 'context' | 'undecided';

export interface BitProbe {
  bit: number;
  role: BitRole;
  /** The mean of fitness(bit = 1) − fitness(bit = 0), at confidence 1 − `errorRate`. Null with under two finite pairs. */
  effect: Estimate | null;
  /** Of `pairs` paired evaluations, how many each value won. */
  forOne: number;
  forZero: number;
  pairs: number;
}

export interface ProbeReport {
  /** Empty for a probe of `chances` or `byVariable`, which gives `variables`. */
  bits: BitProbe[];
  variables?: VariableEffect[];
  samples: number;
  /** These are not part of any run's count. */
  evaluations: number;
  /** A string was seen to score two values, so no bit can be shown to be neutral. */
  noisy: boolean;
  /** The chance that a bit with no effect is called pushed or context-dependent, at most. */
  errorRate: number;
}

export const DEFAULT_PROBE_SAMPLES = 64;
export const PROBE_SAMPLES = { least: 8, most: 4096 };

export type SolutionScore = Pick<Best, 'fitness' | 'objectives' | 'violation' | 'violations'>;

/** What the file's `describe` and `draw` make of a solution. */
export type Portrait = Pick<Best, 'description'> & Pick<Drawing, 'svg' | 'failure'>;

/** A bit, a variable, a member of a list or an item of a subset. */
export interface PartCost {
  name: string;
  /** For an item of a subset or a partition, whose `name` is "variable: item". */
  variable?: string;
  /** Whether a bit is 1, or an item is in its subset. */
  isSet?: boolean;
  /** It is among the query's `held` bits. */
  isHeld?: boolean;
  /** The fitness that its cheapest change loses, so below 0 for a gain. Null if each change was infeasible or failed. */
  loss: number | null;
}

export interface CostsReport {
  /** The largest loss first. Empty under noise, and for an infeasible solution. */
  parts: PartCost[];
  evaluations: number;
}

/** Each question that can be asked about a fitness file, and its answer. `rule` overrides the file's options. */
export interface Questions {
  /** Empty unless there are several. It makes no call. */
  objectives: { query: object; answer: Objective[] };
  summary: { query: { rule?: Options }; answer: LandscapeSummary };
  /** One call, on zeros and ones. */
  score: { query: { bits: string }; answer: SolutionScore };
  /** It makes no call of `fitness`. */
  portrait: { query: { bits: string }; answer: Portrait };
  /** Changes each part of that solution alone. No item of a subset is swapped for one of the `held` bits. */
  costs: { query: { bits: string; held?: number[] }; answer: CostsReport };
  interactions: { query: object; answer: InteractionsReport };
  /** `at` defaults to the rule's `initial`. */
  step: { query: { rule?: Options; at?: number[] }; answer: StepReport };
  field: { query: Plane & { rule?: Options }; answer: FieldReport };
  basins: { query: Plane & { rule?: Options }; answer: BasinsReport };
  paths: { query: Plane & { rule?: Options; from: Pair }; answer: PathsReport };
  /** Costs about `samples` evaluations for each probed bit, twice that for one with no effect, and four times under noise.
   * `chances` are a frame's, from 0 to 1. `acting` are bits known to have an effect somewhere. */
  probe: {
    query: (
      | { probabilities: number[]; bits?: number[]; acting?: number[]; byVariable?: boolean }
      | { chances: number[] }
    ) & {
      samples?: number;
      seed?: number;
    };
    answer: ProbeReport;
  };
}
export type QuestionKind = keyof Questions;
export type Query<Kind extends QuestionKind> = Questions[Kind]['query'] & {
  /** Where there are several, the one that stands for the fitness. Only `objectives`, `score` and `portrait` need none. */
  objective?: string;
};
export type Answer<Kind extends QuestionKind> = Questions[Kind]['answer'];

export interface Progress<Kind extends QuestionKind = QuestionKind> {
  /** From 0 to 1, within the present stage. */
  fraction: number;
  stage: string;
  /** Of the user's function, by this question. */
  evaluations: number;
  /** The answer so far; only `basins` gives one. */
  partial?: Answer<Kind>;
}
