import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Trial } from '../../analysis/sweep/records.js';
import { trialSeed } from '../../experiment/trial-seed.js';
import { explainFileError } from '../file-errors.js';
import { DataError, readJsonLines } from '../json-lines.js';
import { createTrialDecoder, decodePlan } from './codec.js';
import { PLAN_FILE, SWEEP_FORMAT, type SweepPlan, type SweepResults } from './messages.js';

export const TRIALS_SUFFIX = '.trials.jsonl';
export const MAX_PLAN_BYTES = 256 * 2 ** 20;

/** A trial's number in the whole sweep, which is also its place in `SweepResults.trials` once all are there. */
export function numberOf(
  plan: Pick<SweepPlan, 'trials'>,
  { cell, trial }: Pick<Trial, 'cell' | 'trial'>,
): number {
  return cell * plan.trials + trial;
}

/** Takes the folder or its plan file. Rejects with a `DataError`. */
export async function readSweep(path: string): Promise<SweepResults> {
  const isFolder = await stat(path).then(
    (status) => status.isDirectory(),
    () => false,
  );
  const planPath = isFolder ? resolve(path, PLAN_FILE) : resolve(path);
  const plan = await readPlan(planPath);
  const found = new Map<number, Trial>();
  const mismatches: string[] = [];

  const folder = dirname(planPath);
  for (const name of (await readdir(folder)).filter((file) => file.endsWith(TRIALS_SUFFIX)).sort()) {
    await readTrials(join(folder, name), plan, (trial) => {
      const earlier = found.get(numberOf(plan, trial));
      if (!earlier) found.set(numberOf(plan, trial), trial);
      else if (!isDeepStrictEqual({ ...earlier, seconds: 0 }, { ...trial, seconds: 0 })) {
        mismatches.push(
          `Trial ${trial.trial} of '${plan.cells[trial.cell].name}' has another result in ${name}; the first is used.`,
        );
      }
    }).catch((error: Error) =>
      mismatches.push(
        error instanceof DataError ? error.message : `Cannot read ${name}: ${explainFileError(error)}.`,
      ),
    );
  }
  return {
    planPath,
    plan,
    trials: [...found].sort(([a], [b]) => a - b).map(([, trial]) => trial),
    mismatches,
  };
}

export async function readPlan(path: string): Promise<SweepPlan> {
  const notASweep = new DataError(`${path} is not the plan of a PBIL Lab sweep.`);
  let record: Partial<SweepPlan> | null;
  try {
    if ((await stat(path)).size > MAX_PLAN_BYTES) throw notASweep;
    record = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    throw error instanceof Error && 'syscall' in error
      ? new DataError(`Cannot read the sweep ${path}: ${explainFileError(error)}.`)
      : notASweep;
  }
  if (record?.type !== 'sweep') throw notASweep;
  if (Number(record.format) > SWEEP_FORMAT) {
    throw new DataError(
      `${path} has sweep format ${record.format}, from PBIL Lab ${record.version}. Update PBIL Lab to open it.`,
    );
  }
  try {
    return decodePlan(record);
  } catch (error) {
    throw new DataError(`${path} is damaged: ${(error as Error).message}`);
  }
}

async function readTrials(path: string, plan: SweepPlan, visit: (trial: Trial) => void): Promise<void> {
  const decodeTrial = createTrialDecoder(plan);
  let started = false;
  await readJsonLines(path, (record, line) => {
    const { type, digest } = Object(record) as { type?: string; digest?: string };
    // A header may come again where files were joined end to end.
    if (type === 'trials' || !started) {
      started = true;
      if (digest === plan.digest) return;
      throw new DataError(`${path} was made from another file or other settings, and is left out.`);
    }
    let trial: Trial;
    try {
      trial = decodeTrial(record);
      if (trial.seed !== trialSeed(plan.seed, plan.cells[trial.cell].name, trial.trial))
        throw new Error('its seed is wrong');
    } catch (error) {
      throw new DataError(
        `Line ${line} of ${path} is damaged: ${(error as Error).message}. The rest of that file is left out.`,
      );
    }
    visit(trial);
  });
}
