import { join } from 'node:path';
import type {
  Cell,
  Inputs,
  SweepDesign,
  SweepPlan,
  Trial,
  TrialOutcome,
  Witness,
} from '../../records/sweep.js';
import type { StoredScore } from '../../search/rescore.js';
import { failed } from '../../statistics/trials.js';
import { FailureError } from '../compile/program.js';
import type { Check, Checked } from '../messages/sweep-task.js';
import { type Keep, PLAN_FILE, type SweepResults } from '../messages/sweep.js';
import { addInputs, differing, newlyRead } from '../system/inputs.js';
import { readTrialsOf } from './store.js';
import { collectWitnesses, findDisagreement, inProblem } from './witnesses.js';

/** Limits on how many best strings of one problem and size are scored again. */
const MOST_STRINGS = 100;
const MOST_BITS = 2 ** 22;

type Ask = (check: Check) => Promise<Checked>;

export interface StoredSweep<Kept extends TrialOutcome> {
  results: SweepResults<Kept>;
  /** What its trials and this start have read, as it is now. */
  inputs: Inputs;
  /** The names of those that have changed. */
  changes: string[];
  /** Says how the problem now scores differently, if it does. Rejects if the user's code fails. */
  findDifference(): Promise<string | undefined>;
}

/** Tells whether a stored sweep's inputs have changed, and whether its strings still score the same. */
export class Comparison {
  private constructor(
    private readonly design: SweepDesign,
    /** For each cell, the first with its problem and size. */
    private readonly firsts: number[],
    private readonly ask: Ask,
    readonly witnesses: Witness[],
    /** What the code read to load and to score them. */
    readonly inputs: Inputs,
  ) {}

  /** `noted` fills with what the code reads. */
  static async of(design: SweepDesign, ask: Ask, noted: Inputs): Promise<Comparison> {
    const { cells } = design;
    const firsts = cells.map(({ problem, bits }) =>
      cells.findIndex((cell) => cell.problem === problem && cell.bits === bits),
    );
    const witnesses: Witness[] = [];
    for (const cell of new Set(firsts))
      witnesses.push(...(await collectWitnesses((number) => ask({ type: 'witness', cell, number }))));
    return new Comparison(design, firsts, ask, witnesses, { ...noted });
  }

  /** The trials in `folder` that belong to `plan`, which has the cells of this design. It had the cells `held`. */
  async read<Kept extends TrialOutcome>(
    folder: string,
    plan: SweepPlan,
    held: Cell[],
    keep: Keep<Kept>,
  ): Promise<StoredSweep<Kept>> {
    const bests: Bests = new Map();
    const { results, witnesses } = await readTrialsOf(plan, join(folder, PLAN_FILE), (trial) => {
      noteBest(bests, this.firsts[trial.cell], trial);
      return keep(trial);
    });
    const stored = plan.inputs ?? {};
    const { inputs = {}, failure } = await this.ask({ type: 'inputs', cell: 0, stored });
    if (failure) throw new FailureError(failure);
    const subjects = new Set(held.map(({ problem, bits }) => `${bits} ${problem}`));
    // A new problem or size may have data of its own.
    const hasGrown = this.design.cells.some(({ problem, bits }) => !subjects.has(`${bits} ${problem}`));
    addInputs(inputs, this.inputs);
    return {
      results,
      inputs,
      changes: [...differing(stored, inputs), ...(hasGrown ? [] : newlyRead(stored, this.inputs))],
      findDifference: async () => findDisagreement(witnesses, this.witnesses) ?? this.rescore(bests, folder),
    };
  }

  private async rescore(bests: Bests, folder: string): Promise<string | undefined> {
    for (const [cell, strings] of bests) {
      const { mismatch, failure } = await this.ask({ type: 'rescore', cell, stored: [...strings.values()] });
      if (mismatch) return inProblem(this.design.cells[cell].problem, mismatch);
      if (!failure) continue;
      const message = `The trials in ${folder} cannot be reused, since scoring one of their strings again failed: ${failure.message}`;
      throw new FailureError({ ...failure, message, obstacle: 'changed' });
    }
    return undefined;
  }
}

/** By the first cell of a problem and size, and then by string. */
type Bests = Map<number, Map<string, StoredScore>>;

/** Undeclared noise may be a function that drifts from call to call, and so would never match its own trials. */
function noteBest(bests: Bests, cell: number, trial: Trial): void {
  if (!trial.best || trial.twoScores || trial.jitter || failed(trial)) return;
  const { bits } = trial.best;
  const strings = bests.get(cell) ?? new Map<string, StoredScore>();
  if (strings.size < Math.min(MOST_STRINGS, MOST_BITS / bits.length)) strings.set(bits, trial.best);
  bests.set(cell, strings);
}
