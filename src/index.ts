// The library, for any JavaScript runtime.
export type * from './analysis/reports.js';
export { curvesOf } from './statistics/curves.js';
export { jointCurvesOf } from './statistics/joint-curves.js';
export { summarizeSweep } from './format/sweep-summary.js';
export { rankTests } from './statistics/contests.js';
export type * from './records/sweep.js';
export { problemOf } from './records/sweep.js';
export type * from './statistics/summary.js';
export { summarizeCells } from './statistics/tables.js';
export { analyze, type Analyzer } from './analysis/analyzer.js';
export type { Bits } from './space/bits.js';
export type { Goal } from './space/goal.js';
export type { Goals, ScoreFor } from './space/objectives.js';
export {
  type Asked,
  type Found,
  Optimizer,
  type OptimizerSettings,
  type OutsideScore,
  type SavedOptimizer,
  type ScoresById,
} from './search/outside/optimizer.js';
export type { AlgorithmName, Options, ResolvedOptions, Weights } from './algorithms/options.js';
export { UsageError } from './space/usage-error.js';
export { optimize, type OptimizeHooks } from './search/optimize.js';
export type {
  BatchProblem,
  BatchVariablesProblem,
  Problem,
  Sweep,
  SweepProblem,
  VariablesProblem,
} from './problem/problem.js';
export type { Score, Violation, Violations } from './space/rules.js';
export type { ScoredSolution } from './problem/history.js';
export type { Start } from './problem/start.js';
export type { Best, Failure, Frame, RunEvent, SkippedCall, StopReason } from './records/events.js';
export { probabilitiesOf } from './records/frame.js';
export type { ResultFor, RunResult } from './format/result.js';
export type { NamedChances } from './space/chances.js';
export { encoding } from './space/values.js';
export { choice } from './space/kinds/choice.js';
export { flag } from './space/kinds/flag.js';
export { list } from './space/kinds/list.js';
export { integer, real } from './space/kinds/number.js';
export { partition } from './space/kinds/partition.js';
export { oneOf } from './space/kinds/one-of.js';
export { permutation } from './space/kinds/permutation.js';
export { shares } from './space/kinds/shares.js';
export { subset } from './space/kinds/subset.js';
export type { Values, Variable, Variables } from './space/variables.js';
export type { Algorithm, AlgorithmContext, Algorithms } from './algorithms/algorithm.js';
export {
  ProbabilityModel,
  type ProbabilityModelSettings,
  type UpdateSettings,
} from './algorithms/user/probability-model.js';
