// The library, for any JavaScript runtime.
export type * from './analysis/reports.js';
export { curvesOf } from './analysis/sweep/curves.js';
export { rankTests } from './analysis/sweep/rank-tests.js';
export type * from './analysis/sweep/records.js';
export type * from './analysis/sweep/summary.js';
export { summarizeCells } from './analysis/sweep/tables.js';
export { analyze, type Analyzer } from './experiment/analyze.js';
export type { Bits } from './engine/bits.js';
export type { Goal } from './engine/goal.js';
export { Optimizer, type OptimizerSettings } from './engine/optimizer.js';
export type { AlgorithmName, Options, ResolvedOptions, Weights } from './engine/options.js';
export { UsageError } from './engine/usage-error.js';
export { optimize, type OptimizeHooks } from './experiment/optimize.js';
export type { Problem, VariablesProblem } from './experiment/problem.js';
export type { Best, Failure, Frame, RunEvent, StopReason } from './runlog/events.js';
export { probabilitiesOf } from './runlog/frame.js';
export type { RunResult } from './runlog/result.js';
export {
  choice,
  encoding,
  flag,
  integer,
  real,
  type Values,
  type Variable,
  type Variables,
} from './problems/variables.js';
