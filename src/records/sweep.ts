import type * as schemas from './schemas.js';

export type Cell = schemas.Infer<typeof schemas.cell>;
/** What the cells of one problem have in common. */
export type SweptProblem = schemas.Infer<typeof schemas.sweptProblem>;
export type ReadySweep = NonNullable<SweepDesign['ready']>;
/** Problems vary slowest, then configurations, and the grid's last key fastest. */
export type SweepDesign = schemas.Infer<typeof schemas.sweepDesign>;
export type SweepPlan = schemas.Infer<typeof schemas.sweepPlan>;
/** The files and environment variables that the code read, each with a digest. */
export type Inputs = schemas.Infer<typeof schemas.inputs>;
/** The scores of one fixed string, by which two files tell that they are of one problem. */
export type Witness = schemas.Infer<typeof schemas.witness>;
/** The first line of a file of trials. */
export type TrialsHeader = schemas.Infer<typeof schemas.trialsHeader>;
/** The best feasible fitness at each strict improvement, and the evaluation that found it. */
export type Improvements = schemas.Infer<typeof schemas.improvements>;
/** What tables and rank tests need of a trial: its size does not depend on the run's length. */
export type TrialOutcome = schemas.Infer<typeof schemas.trialOutcome>;
export type Trial = schemas.Infer<typeof schemas.trial>;

/** What trials take if none ends before its budget. */
export interface SweepCost {
  cells: number;
  /** Over all cells. */
  trials: number;
  evaluations: number;
  /** On the clock, with the processes that the sweep would use. Null if the code fails when it is timed. */
  seconds: number | null;
}

/** The goal, variables and benchmark of a cell. */
export function problemOf(
  {
    problems,
    goal,
    objectives,
    variables,
    benchmark,
  }: Pick<SweepDesign, 'problems' | 'goal' | 'objectives' | 'variables' | 'benchmark'>,
  { problem }: Pick<Cell, 'problem'>,
): SweptProblem {
  return problems?.find(({ name }) => name === problem) ?? { goal, objectives, variables, benchmark };
}

/** A cell's name without its problem's, which is the same for its like on every problem. */
export function settingOf({ name, problem }: Pick<Cell, 'name' | 'problem'>): string {
  return problem === undefined ? name : name.slice(cellNameOf(problem, '').length);
}

export function cellNameOf(problem: string | undefined, setting: string): string {
  return problem === undefined ? setting : `${problem}: ${setting}`;
}
