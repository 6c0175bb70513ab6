import { randomBytes } from 'node:crypto';
import { closeSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toJson } from '../../records/json.js';
import type { Inputs, Trial, TrialsHeader } from '../../records/sweep.js';
import { lockLog } from '../log/lock.js';
import type { SweepRequest, SweepResults } from '../messages/sweep.js';
import { discardFile, isDeleted } from '../system/files.js';
import { toDisk } from '../system/secrets.js';
import { TRIALS_SUFFIX } from './store.js';

/** Appends trials to a file that is this process's alone, so that shards need no locks. */
export class TrialWriter {
  private descriptor?: number;
  private path = '';
  /** It only tells other windows that the sweep is running, so it may fail. */
  private lock?: Promise<(() => void) | undefined>;

  constructor(
    private readonly sweep: Pick<SweepResults, 'plan' | 'planPath'>,
    private readonly shard: SweepRequest['shard'],
    private readonly witnesses: TrialsHeader['witnesses'],
  ) {}

  /** `inputs` is what the code has read since the last call. */
  write(trials: Trial[], inputs: Inputs): void {
    const records: object[] = trials.map((trial) => ({ type: 'trial', ...trial }));
    if (this.descriptor === undefined) {
      const { shard, sweep, witnesses } = this;
      const name = `${shard ? `shard-${shard.index}-of-${shard.count}` : 'all'}-${randomBytes(4).toString('hex')}${TRIALS_SUFFIX}`;
      this.path = join(dirname(sweep.planPath), name);
      this.descriptor = openSync(this.path, 'wx');
      this.lock = lockLog(this.path).catch(() => undefined);
      const startedAt = new Date().toISOString();
      records.unshift({
        type: 'trials',
        digest: sweep.plan.digest,
        identities: sweep.plan.identities?.slice(0, sweep.plan.cells.length),
        witnesses,
        code: sweep.plan.code,
        inputs,
        revision: sweep.plan.earlier?.length,
        startedAt,
      } satisfies TrialsHeader);
    } else if (Object.keys(inputs).length > 0) records.unshift({ type: 'inputs', inputs });
    writeFileSync(this.descriptor, records.map((record) => `${toJson(toDisk(record))}\n`).join(''));
    if (isDeleted(fstatSync(this.descriptor), this.path)) throw new Error('the file of trials was deleted');
  }

  close(): void {
    if (this.descriptor === undefined) return;
    void this.lock?.then((release) => release?.());
    const isEmpty = fstatSync(this.descriptor).size === 0;
    closeSync(this.descriptor);
    if (isEmpty) discardFile(this.path);
    this.descriptor = undefined;
  }
}
