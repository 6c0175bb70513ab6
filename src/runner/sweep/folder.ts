import { createHash, randomBytes } from 'node:crypto';
import { closeSync, existsSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { SweepDesign, Trial, TrialOutcome } from '../../analysis/sweep/records.js';
import { UsageError } from '../../engine/usage-error.js';
import { toJson } from '../../runlog/json.js';
import { isHeldOpen } from '../file-errors.js';
import { discardFile, makeFolder } from '../files.js';
import { VERSION } from '../installation.js';
import { type Program, savedCodeOf } from '../program.js';
import {
  type Keep,
  PLAN_FILE,
  SWEEP_FORMAT,
  type SweepPlan,
  type SweepRequest,
  type SweepResults,
} from './messages.js';
import { readSweepKeeping, TRIALS_SUFFIX } from './store.js';

/** Creates the sweep's folder, or opens it with its finished trials. A folder that holds another sweep is refused. */
export async function openSweepFolder<Kept extends TrialOutcome>(
  out: SweepRequest['out'],
  program: Program,
  design: SweepDesign,
  data: string,
  keep: Keep<Kept>,
): Promise<SweepResults<Kept>> {
  const digest = createHash('sha256')
    .update(toJson([VERSION, program.fingerprint, data, design]))
    .digest('hex');
  const folder =
    'path' in out
      ? resolve(out.path)
      : resolve(out.parent, `${parse(program.file).name}-${digest.slice(0, 8)}.sweep`);
  const planPath = join(folder, PLAN_FILE);
  if (!existsSync(planPath)) {
    makeFolder(folder);
    const plan: SweepPlan = {
      type: 'sweep',
      format: SWEEP_FORMAT,
      version: VERSION,
      digest,
      ...design,
      ...savedCodeOf(program, folder),
    };
    // Shards that start together write the same text, so it does no harm if another came first.
    try {
      writeFileAtomic.sync(planPath, `${toJson(plan)}\n`);
    } catch (error) {
      if (!isHeldOpen(error) || !existsSync(planPath)) throw error;
    }
  }

  const results = await readSweepKeeping(planPath, keep);
  const { plan } = results;
  if (plan.digest === digest) return results;
  const cause =
    plan.fingerprint !== program.fingerprint
      ? 'another version of the file'
      : plan.version !== VERSION
        ? `PBIL Lab ${plan.version}`
        : 'other settings or data';
  throw new UsageError(
    `${folder} holds a sweep made with ${cause}, and results are never mixed. Choose another folder.`,
  );
}

/** Appends trials to a file that is this process's alone, so that shards need no locks. */
export class TrialWriter {
  private descriptor?: number;
  private path = '';

  constructor(
    private readonly sweep: Pick<SweepResults, 'plan' | 'planPath'>,
    private readonly shard: SweepRequest['shard'],
  ) {}

  write(trials: Trial[]): void {
    const records: object[] = trials.map((trial) => ({ type: 'trial', ...trial }));
    if (this.descriptor === undefined) {
      const { shard, sweep } = this;
      const name = `${shard ? `shard-${shard.index}-of-${shard.count}` : 'all'}-${randomBytes(4).toString('hex')}${TRIALS_SUFFIX}`;
      this.path = join(dirname(sweep.planPath), name);
      this.descriptor = openSync(this.path, 'wx');
      records.unshift({ type: 'trials', digest: sweep.plan.digest });
    }
    writeFileSync(this.descriptor, records.map((record) => `${toJson(record)}\n`).join(''));
    if (fstatSync(this.descriptor).nlink === 0) throw new Error('the file of trials was deleted');
  }

  close(): void {
    if (this.descriptor === undefined) return;
    const isEmpty = fstatSync(this.descriptor).size === 0;
    closeSync(this.descriptor);
    if (isEmpty) discardFile(this.path);
    this.descriptor = undefined;
  }
}
