import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Trial, TrialOutcome } from '../../analysis/sweep/records.js';
import { wholeTrial } from '../../analysis/sweep/trials.js';
import { explainFileError } from '../file-errors.js';
import { DataError, readJsonLines } from '../json-lines.js';
import { createTrialDecoder, decodePlan } from './codec.js';
import { type Keep, PLAN_FILE, SWEEP_FORMAT, type SweepPlan, type SweepResults } from './messages.js';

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
export function readSweep(path: string): Promise<SweepResults> {
  return readSweepKeeping(path, wholeTrial);
}

/** Two copies of a trial are compared in what is kept of them. */
export async function readSweepKeeping<Kept extends TrialOutcome>(
  path: string,
  keep: Keep<Kept>,
): Promise<SweepResults<Kept>> {
  const isFolder = await stat(path).then(
    (status) => status.isDirectory(),
    () => false,
  );
  const planPath = isFolder ? resolve(path, PLAN_FILE) : resolve(path);
  const plan = await readPlan(planPath);
  const found = new Array<Kept | undefined>(plan.cells.length * plan.trials).fill(undefined);
  const decodeTrial = createTrialDecoder(plan);
  const mismatches: string[] = [];

  const folder = dirname(planPath);
  for (const name of (await readdir(folder)).filter((file) => file.endsWith(TRIALS_SUFFIX)).sort()) {
    await readTrials(join(folder, name), plan.digest, decodeTrial, (whole) => {
      const trial = keep(whole);
      const earlier = found[numberOf(plan, trial)];
      if (!earlier) found[numberOf(plan, trial)] = trial;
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
    trials: found.filter((trial) => trial !== undefined),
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

async function readTrials(
  path: string,
  planDigest: string,
  decodeTrial: (record: unknown) => Trial,
  visit: (trial: Trial) => void,
): Promise<void> {
  let started = false;
  await readJsonLines(path, (record, line) => {
    const { type, digest } = Object(record) as { type?: string; digest?: string };
    // A header may come again where files were joined end to end.
    if (type === 'trials' || !started) {
      started = true;
      if (digest === planDigest) return;
      throw new DataError(`${path} was made from another file or other settings, and is left out.`);
    }
    let trial: Trial;
    try {
      trial = decodeTrial(record);
    } catch (error) {
      throw new DataError(
        `Line ${line} of ${path} is damaged: ${(error as Error).message}. The rest of that file is left out.`,
      );
    }
    visit(trial);
  });
}
