import { createHash } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import type { Failure } from '../../records/events.js';
import { toJson } from '../../records/json.js';
import { type Cell, problemOf, type SweepDesign, type TrialOutcome } from '../../records/sweep.js';
import { checkLimit } from '../../space/limits.js';
import { quote, UsageError } from '../../space/usage-error.js';
import { failed } from '../../statistics/trials.js';
import { FailureError, type Program, savedCodeOf } from '../compile/program.js';
import { withoutCells } from '../compile/sweep-code.js';
import {
  type Keep,
  PLAN_FILE,
  type Planned,
  SWEEP_FORMAT,
  type SweepPlan,
  type SweepRequest,
  type SweepResults,
} from '../messages/sweep.js';
import { isHeldOpen } from '../system/file-errors.js';
import { makeFolder } from '../system/files.js';
import { isWritten, listChanges } from '../system/inputs.js';
import { VERSION } from '../system/installation.js';
import { toDisk } from '../system/secrets.js';
import type { Comparison, StoredSweep } from './comparison.js';
import { MAX_PLAN_BYTES, readPlan } from './store.js';

/** The sweep as it is now. */
interface Current {
  design: SweepDesign;
  program: Program;
  /** From `codeOf`. */
  code: string;
  comparison: Comparison;
}

interface Candidate {
  folder: string;
  plan: SweepPlan;
}

/** A digest of all the code, less what only says which trials to run. */
export async function codeOf({ file, sources, imported }: Program): Promise<string> {
  return shortDigest(await withoutCells(sources[file], file), imported);
}

/** Finds or makes the folder that a sweep's trials belong in, and leaves its plan as what is now asked for. */
export class SweepFolders<Kept extends TrialOutcome> {
  private readonly keys: string[];

  constructor(
    private readonly request: Pick<SweepRequest, 'out' | 'fresh' | 'acceptChanges' | 'trials' | 'shard'>,
    private readonly current: Current,
    private readonly keep: Keep<Kept>,
  ) {
    this.keys = current.design.cells.map((cell) => keyOf(current.design, cell));
  }

  async open(): Promise<Planned<Kept>> {
    const { out } = this.request;
    const planned =
      'path' in out
        ? { results: await this.openExactly(resolve(out.path)) }
        : await this.openIn(resolve(out.parent));
    const { plan, planPath } = planned.results;
    if (!isDeepStrictEqual(asStored(plan), asStored(await readPlan(planPath)))) writePlan(planPath, plan);
    return planned;
  }

  /** A folder that holds another sweep is refused. */
  private async openExactly(folder: string): Promise<SweepResults<Kept>> {
    if (this.request.fresh && hasPlan(folder))
      throw new UsageError(`${folder} already holds a sweep. A fresh one needs a new folder.`);
    const refusal = (what: string, obstacle: Failure['obstacle']): FailureError =>
      new FailureError({
        kind: 'usage',
        obstacle,
        message: `${folder} holds a sweep ${what}, and results are never mixed.`,
      });

    const plan = await this.readOrCreate(folder);
    if (!isOfThisRelease(plan)) throw refusal(`made with PBIL Lab ${plan.version}`, 'changed');
    if (this.countShared(plan) === 0 && !this.hasSameSetting(plan))
      throw refusal('made with other settings', 'changed');
    const redefined = this.findRedefined(plan);
    if (redefined) throw refusal(`made with other settings for ${quote(redefined.name)}`, 'changed');
    const { results, changes, findDifference } = await this.read({ folder, plan });
    const since = changes.length > 0 ? ` from before ${listChanges(changes)} changed` : '';
    const difference = await findDifference();
    if (difference) throw refusal(`of another problem (${difference})${since && `,${since}`}`, 'changed');
    if (since && !this.request.acceptChanges) throw refusal(since.trim(), 'edited');
    return results;
  }

  private async openIn(parent: string): Promise<Planned<Kept>> {
    const { fresh, acceptChanges } = this.request;
    const { program, code } = this.current;
    const { name } = parse(program.file);
    const stem = `${name}-${shortDigest(code, this.keys).slice(0, 8)}`;
    const folders = sweepsIn(parent, name);
    let fullest: SweepResults<Kept> | undefined;
    let passedOver: Planned<Kept>['passedOver'];
    for (const candidate of fresh ? [] : await this.candidatesAmong(folders, stem)) {
      if (passedOver && !acceptChanges && candidate.plan.code !== code) continue;
      const { results, changes, findDifference } = await this.read(candidate);
      if (fullest && finishedIn(results) < finishedIn(fullest) + Math.sign(changes.length)) continue;
      const mayReuse = acceptChanges || changes.length === 0;
      if (!mayReuse && passedOver) continue;
      const difference = await (mayReuse
        ? findDifference()
        : findDifference().catch(() => 'one of its strings now fails'));
      if (mayReuse && !difference) fullest = results;
      if (fullest && !acceptChanges) break;
      const causes = [changes.length > 0 && `${listChanges(changes)} changed`, difference];
      const reason = causes.filter(Boolean).join(', and ');
      passedOver ??= { folder: candidate.folder, reason, scoresTheSame: !difference };
    }
    if (fullest) return { results: fullest };

    // A shard that started at the same time may have made the next folder, which is then judged like any other.
    for (let copy = 1; ; copy++) {
      const folder = join(parent, `${stem}${copy > 1 ? `-${copy}` : ''}.sweep`);
      if (folders.includes(folder) || (fresh && hasPlan(folder))) continue;
      const isNew = !hasPlan(folder);
      const { results, changes, findDifference } = await this.read({
        folder,
        plan: await this.readOrCreate(folder),
      });
      const isChanged = changes.length > 0 || (await findDifference());
      if (!isChanged) return { results, passedOver };
      if (isNew) throw new UsageError(changedMeanwhile(changes));
    }
  }

  /** Those that have held the most of these cells come first. */
  private async candidatesAmong(folders: string[], stem: string): Promise<Candidate[]> {
    const problems = new Set(this.current.design.cells.map(({ problem }) => problem));
    const candidates: Candidate[] = [];
    for (const folder of folders) {
      const plan = await readPlan(join(folder, PLAN_FILE)).catch((error: unknown) => {
        if (folder.includes(stem)) throw error;
      });
      if (!plan || !isOfThisRelease(plan)) continue;
      const hasOtherProblems = !plan.cells.some(({ problem }) => problems.has(problem));
      if (this.countShared(plan) > 0 || (hasOtherProblems && this.hasSameSetting(plan)))
        candidates.push({ folder, plan });
    }
    return candidates.sort((a, b) => this.countShared(b.plan) - this.countShared(a.plan));
  }

  private readOrCreate(folder: string): Promise<SweepPlan> {
    const path = join(folder, PLAN_FILE);
    if (!hasPlan(folder)) {
      makeFolder(folder);
      writePlan(path, this.planIn(folder));
    }
    return readPlan(path);
  }

  /** The folder as it would be if this sweep went on in it, with any changes accepted. */
  private async read({ folder, plan }: Candidate): Promise<StoredSweep<Kept>> {
    const now = { ...this.planIn(folder), ...this.furtherTrials(plan) };
    const keys = new Set([...this.keys, ...(plan.identities ?? []).map(({ key }) => key)]);
    const identities = [...keys].map((key) => ({ key }));
    const { digest, witnesses, earlier = [], code = '', inputs } = plan;
    const grown = { ...now, digest, witnesses, identities, earlier, code, inputs };
    const stored = await this.current.comparison.read(folder, grown, plan.cells, this.keep);
    const { results, changes } = stored;
    if (code !== now.code) changes.unshift('the code');
    if (changes.length > 0) {
      const { file, source, imports, withheld, fingerprint } = plan;
      const version = { code, inputs: grown.inputs, changes, file, source, imports, withheld, fingerprint };
      grown.earlier = [...earlier, version];
      results.beforeChanges = results.trials.map(({ cell, trial }) => cell * now.trials + trial);
    }
    results.plan = { ...grown, code: now.code ?? '', inputs: stored.inputs };
    return stored;
  }

  /** Trials that were added stay, until the file or the request asks for another number or for new cells. Shards must agree without the folder. */
  private furtherTrials(plan: SweepPlan): Pick<SweepPlan, 'trials' | 'fileTrials'> | undefined {
    const { trials, fileTrials, identities = [], cells } = plan;
    const planned = new Set(identities.slice(0, cells.length).map(({ key }) => key));
    const isRepeat =
      this.request.trials === undefined &&
      !this.request.shard &&
      fileTrials === this.current.design.trials &&
      this.keys.every((key) => planned.has(key));
    return isRepeat ? { trials, fileTrials } : undefined;
  }

  private planIn(folder: string): SweepPlan {
    const { program, design, code, comparison } = this.current;
    const { inputs, witnesses } = comparison;
    const read = Object.entries(inputs).filter(([, digest]) => !isWritten(digest));
    return {
      type: 'sweep',
      format: SWEEP_FORMAT,
      version: VERSION,
      digest: shortDigest(code, this.keys, read),
      ...design,
      ...savedCodeOf(program, folder),
      code,
      inputs,
      earlier: [],
      identities: this.keys.map((key) => ({ key })),
      witnesses,
    };
  }

  private hasSameSetting({ code, seed, ready }: SweepPlan): boolean {
    const { design } = this.current;
    return code === this.current.code && seed === design.seed && ready === design.ready;
  }

  private countShared({ identities = [] }: SweepPlan): number {
    const held = new Set(identities.map(({ key }) => key));
    return this.keys.filter((key) => held.has(key)).length;
  }

  /** A cell that the plan has under the same name with other settings. */
  private findRedefined({ cells, identities = [] }: SweepPlan): Cell | undefined {
    const names = new Set(cells.map(({ name }) => name));
    const held = new Set(identities.map(({ key }) => key));
    return this.current.design.cells.find(
      ({ name }, index) => names.has(name) && !held.has(this.keys[index]),
    );
  }
}

export function changedMeanwhile(changes: string[]): string {
  return `${listChanges(changes) || 'The problem'} changed during the sweep, and results are never mixed.`;
}

function shortDigest(...parts: unknown[]): string {
  return createHash('sha256').update(toJson(parts)).digest('hex').slice(0, 20);
}

function keyOf(design: SweepDesign, cell: Cell): string {
  const { goal, objectives, benchmark } = problemOf(design, cell);
  const options = Object.entries(cell.options).sort(([a], [b]) => (a < b ? -1 : 1));
  return shortDigest(
    VERSION,
    cell.name,
    cell.problem,
    cell.bits,
    cell.target,
    options,
    objectives ?? goal,
    benchmark,
  );
}

function isOfThisRelease({ format, version }: SweepPlan): boolean {
  return format === SWEEP_FORMAT && version === VERSION;
}

function asStored(plan: SweepPlan): unknown {
  return JSON.parse(toJson(plan));
}

function hasPlan(folder: string): boolean {
  return existsSync(join(folder, PLAN_FILE));
}

function finishedIn({ trials }: SweepResults<TrialOutcome>): number {
  return trials.filter((trial) => !failed(trial)).length;
}

/** The default folders of a file's sweeps, newest first. */
function sweepsIn(parent: string, name: string): string[] {
  const plannedAt = (folder: string): number => statSync(join(folder, PLAN_FILE)).mtimeMs;
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((entry) => entry.startsWith(name) && /^-[\da-f]{8}(-\d+)?\.sweep$/.test(entry.slice(name.length)))
    .map((entry) => join(parent, entry))
    .filter(hasPlan)
    .sort((a, b) => plannedAt(b) - plannedAt(a));
}

/** Each file of trials names its own cells, so it does no harm if another process writes the plan too. */
function writePlan(path: string, plan: SweepPlan): void {
  const text = `${toJson(toDisk(plan))}\n`;
  // It would never open again, and nor would the trials beside it.
  checkLimit("The size in bytes of the sweep's plan", Buffer.byteLength(text), MAX_PLAN_BYTES, 'sweep');
  try {
    writeFileAtomic.sync(path, text);
  } catch (error) {
    if (!isHeldOpen(error) || !existsSync(path)) throw error;
  }
}
