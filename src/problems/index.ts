// `pbil-lab/problems`: benchmark functions and readers of problem files, for any JavaScript runtime.
export { leadingOnes, oneMax } from './classic.js';
export type { Benchmark, ScalableProblem, SizedProblem } from './problem.js';
