import childProcess, { ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Inputs } from '../../records/sweep.js';
import { asSystemEnvironment } from '../system/environment.js';
import { ABSENT, addInputs, isWritten, MAX_WRITTEN, SCRATCH, WRITTEN } from '../system/inputs.js';
import { bundlePath } from '../system/installation.js';
import { isSamePath, portablePath } from '../system/paths.js';

/** The environment as the thread got it. What the code then sets follows from its other inputs. */
export const GIVEN_ENV = { ...process.env };
const SYSTEM_FILE = /^\/(proc|sys|dev)\//;
const CHUNK_BYTES = 2 ** 20;
/** A file's times may lag the clock by this much. */
const CLOCK_MILLISECONDS = 20;

/** Notes the files and environment variables that this thread's code reads, and the files that it writes. */
export class InputWatch {
  /** With those of the threads that report to this one. */
  readonly all: Inputs = {};
  /** Whether the code has drawn from `Math.random` while loading. */
  readonly loadingDraws = { happened: false };
  isLoading = false;
  private unreported: Inputs = {};
  private isOwnCall = false;
  /** By path, the size and times of each file when it was last read. */
  private readonly stamps = new Map<string, string>();
  /** By path, how often calls have replaced each written file. */
  private readonly overwrites = new Map<string, number>();
  /** When the code first started a program. */
  private childStartedAt = Infinity;

  /** Files are named by their path from `folder`, so that a project can move. */
  constructor(private readonly folder: string) {
    const [read, append, overwrite] = [
      (file: unknown) => this.onFile(file, (path) => this.read(path)),
      (file: unknown) => this.onFile(file, (path) => this.write(path, false)),
      (file: unknown) => this.onFile(file, (path) => this.write(path, true)),
    ];
    const open = (file: unknown, flags: unknown): void => {
      const mode = typeof flags === 'number' && flags & 3 ? '+' : typeof flags === 'string' ? flags : 'r';
      (mode.includes('w') ? overwrite : /[a+]/.test(mode) ? append : read)(file);
    };
    const notices = {
      open,
      readFile: read,
      createReadStream: read,
      writeFile: overwrite,
      appendFile: append,
      copyFile: (from: unknown, to: unknown) => (read(from), overwrite(to)),
      rename: (_from: unknown, to: unknown) => append(to),
    };
    for (const [name, notice] of Object.entries(notices)) {
      this.intercept(fs, [name, `${name}Sync`], notice);
      this.intercept(fs.promises, [name], notice);
    }
    const started = (): void =>
      void (this.childStartedAt = Math.min(this.childStartedAt, Date.now() - CLOCK_MILLISECONDS));
    this.intercept(childProcess, ['spawnSync', 'execSync', 'execFileSync'], started);
    this.intercept(ChildProcess.prototype, ['spawn'], started);
    process.env = this.watched(process.env);
    syncBuiltinESMExports();
  }

  add(inputs: Inputs): void {
    addInputs(this.all, inputs);
    for (const name of Object.keys(inputs)) this.unreported[name] = this.all[name];
  }

  /** What is new since the last call, if anything. */
  take(): Inputs | undefined {
    const taken = this.unreported;
    this.unreported = {};
    return Object.keys(taken).length > 0 ? taken : undefined;
  }

  /** The same inputs, with the digests that they have now. */
  current(stored: Inputs): Inputs {
    const digestOf = (name: string): string =>
      name.startsWith('$') ? digestOfVariable(name.slice(1)) : digestOfFile(resolve(this.folder, name));
    return this.asOwnCall(() =>
      Object.fromEntries(
        Object.entries(stored).map(([name, digest]) => [name, isWritten(digest) ? WRITTEN : digestOf(name)]),
      ),
    );
  }

  /** For the worker's own reading, while none of the user's code runs. */
  async ignoring<T>(work: () => Promise<T>): Promise<T> {
    this.isOwnCall = true;
    return work().finally(() => (this.isOwnCall = false));
  }

  private read(path: string): void {
    if (this.overwrites.has(path)) return this.noteUse(path);
    const status = statusOf(path);
    const stamp = status ? `${status.size} ${status.mtimeMs} ${status.ctimeMs}` : ABSENT;
    const before = this.stamps.get(path) ?? '';
    if (stamp === before) return;
    // The output of a program that the code started.
    if (status && status.ctimeMs >= this.childStartedAt && ['', ABSENT].includes(before))
      return this.write(path, false);
    this.stamps.set(path, stamp);
    this.add({ [this.nameOf(path)]: digestOfFile(path) });
  }

  private write(path: string, replaces: boolean): void {
    const count = this.overwrites.get(path);
    this.overwrites.set(path, (count ?? 0) + Number(replaces && !this.isLoading));
    if (count === undefined && (this.overwrites.size <= MAX_WRITTEN || this.stamps.has(path)))
      this.add({ [this.nameOf(path)]: WRITTEN });
    if (replaces && this.childStartedAt < Infinity) this.noteUse(path);
  }

  /** The code reads back a file that it wrote, or a program that it started may. */
  private noteUse(path: string): void {
    if (!this.loadingDraws.happened || this.isLoading || Number(this.overwrites.get(path)) < 2) return;
    const name = this.nameOf(path);
    if (this.all[name] !== SCRATCH) this.add({ [name]: SCRATCH });
  }

  private nameOf(path: string): string {
    const name = portablePath(this.folder, path);
    return name.startsWith('..') || isAbsolute(name) ? name : `./${name}`;
  }

  private onFile(file: unknown, note: (path: string) => void): void {
    const given = file instanceof URL && file.protocol === 'file:' ? fileURLToPath(file) : file;
    if (typeof given !== 'string' && !Buffer.isBuffer(given)) return;
    const path = resolve(String(given));
    const isPackage = path.includes(`${sep}node_modules${sep}`) || isSamePath(dirname(path), bundlePath('.'));
    if (!isPackage && !SYSTEM_FILE.test(path)) note(path);
  }

  /** Node's functions call each other, and only the outermost call is noticed. */
  private intercept(
    holder: object,
    names: string[],
    notice: (first: unknown, second: unknown) => void,
  ): void {
    for (const name of names.filter((each) => each in holder)) {
      const apply = (original: () => unknown, self: unknown, args: unknown[]): unknown => {
        if (this.isOwnCall) return Reflect.apply(original, self, args);
        return this.asOwnCall(() => (notice(args[0], args[1]), Reflect.apply(original, self, args)));
      };
      Reflect.set(holder, name, new Proxy(Reflect.get(holder, name), { apply }));
    }
  }

  private asOwnCall<T>(work: () => T): T {
    const { isOwnCall } = this;
    this.isOwnCall = true;
    try {
      return work();
    } finally {
      this.isOwnCall = isOwnCall;
    }
  }

  private watched(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    /** A copy, as for a child process, lists the names and then gets each in turn. That reads none by name. */
    let uncopied: (string | symbol)[] = [];
    const get = (_env: unknown, key: string | symbol): unknown => {
      if (key === uncopied.at(-1)) uncopied.pop();
      else if (typeof key === 'string') note(key, get);
      return Reflect.get(env, key);
    };
    const has = (_env: unknown, key: string | symbol): boolean => {
      if (typeof key === 'string') note(key, has);
      return key in env;
    };
    const note = (key: string, trap: typeof get): void => {
      if (this.isOwnCall || `$${key}` in this.all || key in Object.prototype || isCalledByRuntime(trap))
        return;
      this.add({ [`$${key}`]: digestOfVariable(key) });
    };
    return new Proxy<NodeJS.ProcessEnv>(env, {
      get,
      has,
      set: (_env, key, value) => Reflect.set(env, key, value),
      ownKeys: () => (uncopied = Reflect.ownKeys(env).reverse()).toReversed(),
    });
  }
}

/** Node reads variables of its own, such as TERM for `console.log`, and `program` reads PATH to find its command. */
function isCalledByRuntime(callee: (...args: never[]) => unknown): boolean {
  const trace = { stack: '' };
  Error.captureStackTrace(trace, callee);
  const caller = String(trace.stack).split('\n')[1] ?? '';
  return /[ (](node|ext):/.test(caller) || caller.includes(bundlePath('node.cjs'));
}

function digestOfVariable(name: string): string {
  const value = asSystemEnvironment(GIVEN_ENV)[name];
  if (value === undefined) return ABSENT;
  return createHash('sha256').update(`${name}=${value}`).digest('hex').slice(0, 20);
}

function statusOf(path: string): fs.Stats | undefined {
  try {
    const status = fs.statSync(path);
    return status.isFile() ? status : undefined;
  } catch {
    return undefined;
  }
}

/** A file that cannot be read counts as absent. The user's own call then fails, with a better stack. */
function digestOfFile(path: string): string {
  if (!statusOf(path)) return ABSENT;
  const [hash, chunk] = [createHash('sha256'), Buffer.allocUnsafe(CHUNK_BYTES)];
  let file: number | undefined;
  try {
    file = fs.openSync(path, 'r');
    for (let size; (size = fs.readSync(file, chunk)) > 0;) hash.update(chunk.subarray(0, size));
    return hash.digest('hex').slice(0, 20);
  } catch {
    return ABSENT;
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
}
