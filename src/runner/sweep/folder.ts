import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { SweepDesign, TrialOutcome } from '../../analysis/sweep/records.js';
import { UsageError } from '../../engine/usage-error.js';
import { toJson } from '../../runlog/json.js';
import { isHeldOpen } from '../file-errors.js';
import { makeFolder } from '../files.js';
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
import { readSweepKeeping } from './store.js';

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
