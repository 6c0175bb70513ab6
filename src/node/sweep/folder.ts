import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import type { Failure } from '../../records/events.js';
import { toJson } from '../../records/json.js';
import type { Cell, CellIdentity, TrialOutcome } from '../../records/sweep.js';
import { checkLimit } from '../../space/limits.js';
import { quote, UsageError } from '../../space/usage-error.js';
import { failed } from '../../statistics/trials.js';
import { FailureError, type Program, savedCodeOf } from '../compile/program.js';
import { isHeldOpen } from '../file-errors.js';
import { makeFolder } from '../files.js';
import { VERSION } from '../installation.js';
import { toDisk } from '../log/secrets.js';
import { fingerprintOf, lineOf } from '../worker/data-files.js';
import type { Comparison, StoredSweep } from './comparison.js';
import { grownIdentities, haveSameOrigin, identitiesOf, sharedCells, shortDigest } from './growth.js';
import {
  type Keep,
  PLAN_FILE,
  type Planned,
  SWEEP_FORMAT,
  type SweepPlan,
  type SweepRequest,
  type SweepResults,
} from './messages.js';
import type { Designed } from './protocol.js';
import { MAX_PLAN_BYTES, readPlan } from './store.js';

/** The sweep as it is now. */
interface Current extends Designed {
  program: Program;
  ownFiles: string[];
  comparison: Comparison;
}

interface Candidate {
  folder: string;
  plan: SweepPlan;
}

/** Finds or makes the folder that a sweep's trials belong in, and leaves its plan as what is now asked for. */
export class SweepFolders<Kept extends TrialOutcome> {
  private readonly code: string;
  private readonly declared: string;
  private readonly made: string[];
  private readonly identities: CellIdentity[];
  private readonly digest: string;

  constructor(
    private readonly request: Pick<SweepRequest, 'out' | 'fresh' | 'acceptChanges'>,
    private readonly current: Current,
    private readonly keep: Keep<Kept>,
  ) {
    const { program, read, ownFiles, declared } = current;
    this.code = shortDigest(program.fingerprint, fingerprintOf(read, new Set(ownFiles)));
    this.made = [...new Set(current.made.flatMap(({ problem }) => (problem ? shortDigest(problem) : [])))];
    this.declared = shortDigest(declared);
    this.identities = identitiesOf(current, this.code, VERSION);
    this.digest = shortDigest(
      this.code,
      this.identities.map(({ key }) => key),
    );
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
    if (plan.version !== VERSION) throw refusal(`made with PBIL Lab ${plan.version}`, 'changed');
    if (!this.isRelated(plan)) throw refusal('made with other settings', 'changed');
    const redefined = this.findRedefined(plan);
    if (redefined) throw refusal(`made with other settings for ${quote(redefined.name)}`, 'changed');
    const stored = await this.read({ folder, plan });
    const difference = await stored.findDifference();
    if (difference) throw refusal(`of another problem (${difference})`, 'changed');
    if (this.isEdited(plan) && !this.request.acceptChanges)
      throw refusal('made with other code or data', 'edited');
    return stored.results;
  }

  private async openIn(parent: string): Promise<Planned<Kept>> {
    const { fresh, acceptChanges } = this.request;
    const { name } = parse(this.current.program.file);
    const folders = sweepsIn(parent, name);
    const candidates = fresh ? [] : await this.candidatesAmong(folders);
    const own = candidates.filter(({ plan }) => !this.isEdited(plan));
    const edited = candidates.filter((candidate) => !own.includes(candidate));
    const results = await (acceptChanges ? this.fullestMatch([...own, ...edited]) : this.firstMatch(own));
    if (results) return { results };

    const alike = acceptChanges
      ? undefined
      : await this.firstMatch(edited.slice(0, 1)).catch(() => undefined);
    const unfinished =
      alike && finishedIn(alike) > 0 && finishedIn(alike) < alike.plan.cells.length * alike.plan.trials;
    // A shard that started at the same time may have made the next folder, which is then judged like any other.
    for (let copy = 1; ; copy++) {
      const folder = join(parent, `${name}-${this.digest.slice(0, 8)}${copy > 1 ? `-${copy}` : ''}.sweep`);
      if (folders.includes(folder) || (fresh && hasPlan(folder))) continue;
      const plan = await this.readOrCreate(folder);
      const found = !this.isEdited(plan) && (await this.firstMatch([{ folder, plan }]));
      if (found) return { results: found, ...(unfinished && { unfinished: edited[0].folder }) };
    }
  }

  /** Those that have held the most of these cells come first. */
  private async candidatesAmong(folders: string[]): Promise<Candidate[]> {
    const candidates: Candidate[] = [];
    for (const folder of folders) {
      const plan = await readPlan(join(folder, PLAN_FILE)).catch((error: unknown) => {
        if (folder.includes(this.digest.slice(0, 8))) throw error;
      });
      if (plan && plan.version === VERSION && this.isRelated(plan)) candidates.push({ folder, plan });
    }
    return candidates.sort((a, b) => this.countShared(b.plan) - this.countShared(a.plan));
  }

  private async firstMatch(candidates: Candidate[]): Promise<SweepResults<Kept> | undefined> {
    for (const candidate of candidates) {
      const stored = await this.read(candidate);
      if (!(await stored.findDifference())) return stored.results;
    }
    return undefined;
  }

  private async fullestMatch(candidates: Candidate[]): Promise<SweepResults<Kept> | undefined> {
    let fullest: SweepResults<Kept> | undefined;
    for (const candidate of candidates) {
      const { results, findDifference } = await this.read(candidate);
      if ((!fullest || finishedIn(results) > finishedIn(fullest)) && !(await findDifference()))
        fullest = results;
    }
    return fullest;
  }

  private readOrCreate(folder: string): Promise<SweepPlan> {
    const path = join(folder, PLAN_FILE);
    if (!hasPlan(folder)) {
      makeFolder(folder);
      writePlan(path, this.planIn(folder));
    }
    return readPlan(path);
  }

  /** The folder as it would be if this sweep went on in it. The plan keeps every version of the code. */
  private read({ folder, plan }: Candidate): Promise<StoredSweep<Kept>> {
    const now = this.planIn(folder);
    const earlier = codesOf(plan).filter(({ code }) => code !== this.code);
    const grown = {
      ...now,
      digest: plan.digest,
      witnesses: plan.witnesses,
      identities: grownIdentities(plan, this.identities),
      ownFiles: [...new Set([...(plan.ownFiles ?? []), ...this.current.ownFiles])],
      earlier,
    };
    return this.current.comparison.read(folder, grown, this.keep);
  }

  private planIn(folder: string): SweepPlan {
    const { program, design, read, ownFiles, comparison } = this.current;
    const { digest, identities, code, declared, made } = this;
    return {
      type: 'sweep',
      format: SWEEP_FORMAT,
      version: VERSION,
      digest,
      ...design,
      ...savedCodeOf(program, folder),
      code,
      declared,
      made,
      read: read.filter(({ name }) => !ownFiles.includes(name)),
      ownFiles,
      earlier: [],
      identities,
      witnesses: comparison.witnesses,
    };
  }

  /** It has held one of these cells, or holds other problems of this very file, or other cells of one of these problems. */
  private isRelated(plan: SweepPlan): boolean {
    if (this.countShared(plan) > 0) return true;
    const { design, program } = this.current;
    if (plan.seed !== design.seed || plan.ready !== design.ready) return false;
    const names = new Set(design.cells.map(({ problem }) => problem));
    if (!plan.cells.some(({ problem }) => names.has(problem)))
      return plan.fingerprint === program.fingerprint;
    const hasSameProblem = this.made.some((digest) => plan.made?.includes(digest));
    return hasSameProblem && plan.declared !== this.declared && !this.findRedefined(plan);
  }

  private countShared(plan: SweepPlan): number {
    return sharedCells(plan, this.identities).length;
  }

  /** A cell that the plan has under the same name with other settings. */
  private findRedefined({ cells, identities = [] }: SweepPlan): Cell | undefined {
    const names = new Set(cells.map(({ name }) => name));
    const held = new Set(identities.map(({ key }) => key));
    return this.current.design.cells.find(
      ({ name }, index) => names.has(name) && !held.has(this.identities[index].key),
    );
  }

  /**
   * Other code or data is no edit if it declares another sweep, no file that both read differs, and each cell that both
   * have is made of the same.
   */
  private isEdited(plan: SweepPlan): boolean {
    if (!sharedCells(plan, this.identities).every((pair) => haveSameOrigin(...pair))) return true;
    if (codesOf(plan).some(({ code }) => code === this.code)) return false;
    const { read } = this.current;
    const [names, lines] = [new Set(read.map(({ name }) => name)), new Set(read.map(lineOf))];
    const hasOtherData = (plan.read ?? []).some((file) => names.has(file.name) && !lines.has(lineOf(file)));
    return hasOtherData || plan.declared === this.declared;
  }
}

/** The files that this code wrote in earlier sweeps. Once a cache is warm, the code may only read it. */
export async function storedOwnFiles({ out }: SweepRequest, program: Program): Promise<string[]> {
  const folders = 'path' in out ? [out.path] : sweepsIn(resolve(out.parent), parse(program.file).name);
  const names: string[] = [];
  for (const folder of folders) {
    const plan = await readPlan(join(folder, PLAN_FILE)).catch(() => undefined);
    if (plan && codesOf(plan).some(({ fingerprint }) => fingerprint === program.fingerprint))
      names.push(...(plan.ownFiles ?? []));
  }
  return names;
}

/** Oldest first. */
function codesOf(plan: SweepPlan): NonNullable<SweepPlan['earlier']> {
  const { code = '', file, source, imports, withheld, fingerprint, earlier = [] } = plan;
  return [...earlier, { code, file, source, imports, withheld, fingerprint }];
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
