import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import {
  decode,
  moreInputs,
  sweepPlan,
  trial as trialSchema,
  trialsHeader,
  wrongField,
} from '../../records/schemas.js';
import {
  type Inputs,
  problemOf,
  type SweepPlan,
  type Trial,
  type TrialOutcome,
  type TrialsHeader,
  type Witness,
} from '../../records/sweep.js';
import { trialSeeds } from '../../search/trial-seed.js';
import { failed, wholeTrial } from '../../statistics/trials.js';
import { DataError, readJsonLines } from '../log/json-lines.js';
import { type Keep, PLAN_FILE, SWEEP_FORMAT, type SweepResults } from '../messages/sweep.js';
import { explainFileError } from '../system/file-errors.js';
import { addInputs, differing, listChanges } from '../system/inputs.js';
import { fromDisk, hasMask } from '../system/secrets.js';
import { findDisagreement, subjectOfWitness } from './witnesses.js';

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
  return (await readTrialsOf(await readPlan(planPath), planPath, keep)).results;
}

/**
 * The trials beside `planPath` that `plan` asks for, with the witnesses of the plan and of every file that belongs to it.
 * What those files' trials read is added to the plan's inputs.
 */
export async function readTrialsOf<Kept extends TrialOutcome>(
  plan: SweepPlan,
  planPath: string,
  keep: Keep<Kept>,
): Promise<{ results: SweepResults<Kept>; witnesses: Witness[] }> {
  const found = new Array<Kept | undefined>(plan.cells.length * plan.trials).fill(undefined);
  const decodeTrial = createTrialDecoder(plan);
  const mismatches: string[] = [];
  let storedTrials = 0;
  const witnesses = [...(plan.witnesses ?? [])];
  const headers = new Array<TrialsHeader | undefined>(found.length).fill(undefined);

  const folder = dirname(planPath);
  for (const name of (await readdir(folder)).filter((file) => file.endsWith(TRIALS_SUFFIX)).sort()) {
    await readTrials(join(folder, name), { plan, witnesses }, decodeTrial, (whole, header) => {
      storedTrials = Math.max(storedTrials, whole.trial + 1);
      if (whole.trial >= plan.trials) return;
      const trial = keep(whole);
      const number = numberOf(plan, trial);
      const earlier = found[number];
      const isLater = String(header.startedAt) > String(headers[number]?.startedAt);
      if (!earlier || (failed(earlier) && (!failed(trial) || isLater)))
        [found[number], headers[number]] = [trial, header];
      else if (!failed(trial) && !isDeepStrictEqual({ ...earlier, seconds: 0 }, { ...trial, seconds: 0 })) {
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
  const trials = found.filter((trial) => trial !== undefined);
  const isOutdated = (number: number): boolean =>
    Number(headers[number]?.revision) < Number(plan.earlier?.length);
  const beforeChanges = trials.map((trial) => numberOf(plan, trial)).filter(isOutdated);
  const results = {
    planPath,
    plan,
    trials,
    mismatches,
    ...(beforeChanges.length > 0 && { beforeChanges }),
    ...(storedTrials > plan.trials && { storedTrials }),
  };
  return { results, witnesses };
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
    return decode(sweepPlan, fromDisk(record));
  } catch (error) {
    throw new DataError(`${path} is damaged: ${(error as Error).message}`);
  }
}

/** `places` has the index in the plan of each cell of the trial's file. Undefined for a cell that is no longer asked for. */
type TrialDecoder = (record: unknown, places: number[]) => Trial | undefined;

function createTrialDecoder(plan: SweepPlan): TrialDecoder {
  const { cells, trials, seed, identities } = plan;
  const widths = cells.map((cell) => problemOf(plan, cell).objectives?.length);
  const schema = z.compile(trialSchema);
  // Seeds follow from a cell's name, so those of one that is masked cannot be checked.
  const seeds = cells.map(({ name }) => (hasMask(name) ? undefined : trialSeeds(seed, name)));
  return (record, places) => {
    const trial = decode(schema, fromDisk(record));
    if (trial.cell >= places.length) throw wrongField('cell');
    if (!identities && trial.trial >= trials) throw wrongField('trial');
    trial.cell = places[trial.cell];
    if (trial.cell >= cells.length) return undefined;
    const fronts = [...(trial.earlierFronts ?? []), ...(trial.front ? [trial.front] : [])];
    if (fronts.some(({ points }) => points.some(({ length }) => length !== widths[trial.cell])))
      throw wrongField('front');
    const seedOf = seeds[trial.cell];
    if (seedOf && trial.seed !== seedOf(trial.trial)) throw new Error('its seed is wrong');
    return trial;
  };
}

/** What a file of trials must agree with. Each file that does adds its own witnesses. */
interface Known {
  plan: SweepPlan;
  witnesses: Witness[];
}

async function readTrials(
  path: string,
  known: Known,
  decodeTrial: TrialDecoder,
  visit: (trial: Trial, header: TrialsHeader) => void,
): Promise<void> {
  let header: TrialsHeader | undefined;
  let places: number[] = [];
  await readJsonLines(path, (record, line) => {
    const decoded = <T>(read: (record: unknown) => T): T => {
      try {
        return read(record);
      } catch (error) {
        throw new DataError(
          `Line ${line} of ${path} is damaged: ${(error as Error).message}. The rest of that file is left out.`,
        );
      }
    };
    const { type } = Object(record) as { type?: string };
    if (header && (type === 'trial' || typeof type !== 'string')) {
      const trial = decoded(() => decodeTrial(record, places));
      return trial && visit(trial, header);
    }
    if (header && type === 'inputs')
      admitInputs(
        path,
        decoded(() => decode(moreInputs, fromDisk(record))).inputs,
        versionOf(known.plan, header),
      );
    if (header && type !== 'trials') return;
    // A header may come again where files were joined end to end.
    header = type === 'trials' ? decoded(() => decode(trialsHeader, fromDisk(record))) : undefined;
    const placed = header && placesIn(known.plan, header);
    if (!header || !placed)
      throw new DataError(`${path} was made from another file or other settings, and is left out.`);
    places = placed;
    admitWitnesses(path, header.witnesses ?? [], known);
    admitInputs(path, header.inputs ?? {}, versionOf(known.plan, header));
  });
}

/** Where the plan has each cell of a file. Undefined if it has none of them, or has one from other code. */
function placesIn(plan: SweepPlan, header: TrialsHeader): number[] | undefined {
  const { digest, identities = [], code } = header;
  if (!plan.identities) return digest === plan.digest ? [...plan.cells.keys()] : undefined;
  const byKey = new Map(plan.identities.map(({ key }, index) => [key, index]));
  const places = identities.map(({ key }) => byKey.get(key) ?? Infinity);
  const sharesOrigin = (place: number, index: number): boolean =>
    plan.identities?.[place]?.origins?.some((each) => identities[index].origins?.includes(each)) ?? true;
  const hasSameCode = plan.format < 3 ? places.every(sharesOrigin) : code === versionOf(plan, header).code;
  return hasSameCode && places.some(Number.isFinite) ? places : undefined;
}

/** The code and inputs that the sweep had when a file was made. */
function versionOf(
  plan: SweepPlan,
  { revision = Infinity }: TrialsHeader,
): Pick<SweepPlan, 'code' | 'inputs'> {
  return plan.earlier?.[revision] ?? plan;
}

function admitInputs(path: string, inputs: Inputs, { inputs: known = {} }: { inputs?: Inputs }): void {
  const other = differing(known, inputs);
  if (other.length > 0)
    throw new DataError(
      `${path} was made with another ${listChanges(other)}, and is left out from there on.`,
    );
  addInputs(known, inputs);
}

function admitWitnesses(path: string, witnesses: Witness[], known: Known): void {
  const difference = findDisagreement(known.witnesses, witnesses);
  if (difference)
    throw new DataError(`${path} was made on another problem (${difference}), and is left out.`);
  const strings = new Set(known.witnesses.map(subjectOfWitness));
  known.witnesses.push(...witnesses.filter((witness) => !strings.has(subjectOfWitness(witness))));
}
