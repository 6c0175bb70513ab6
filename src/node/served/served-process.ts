import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { programs } from '../../evaluation/programs.js';
import { cutPoint } from '../../space/cut.js';
import { quote } from '../../space/usage-error.js';
import { killWithDescendants } from '../process/process-tree.js';
import { answerOf, isJson, type Printed } from './answer.js';
import { explainFailedImport, withPython } from './python.js';
import { cannotStart, start } from './start.js';

/** Characters in an answer, and in the end of standard error that explains an exit. */
export const MAX_LINE = 10_000;
/** In its place for an answer in JSON, which may name many rules. */
export const MAX_JSON_LINE = 1_000_000;
/** How long a process gets to end by itself once its input is closed, and to hand over its last output. */
const GRACE_MILLISECONDS = 500;
const ONE_NUMBER = 'It must print one number for each call; anything else belongs on standard error.';

/** One process of a `program`. It serves one call at a time, and none after a fault. */
export class ServedProcess {
  /** It has ended, and has no fault left to report. */
  isSpent = false;
  private readonly child: ChildProcessWithoutNullStreams;
  /** What is started for `command`. */
  private readonly file: string;
  private call?: { resolve(value: Printed): void; reject(error: Error): void };
  private output = '';
  private lastErrors = '';
  /** A line that came between two calls, after which no answer could be matched to its call. */
  private surplus?: Error;

  constructor(
    private readonly command: string,
    args: readonly string[],
  ) {
    this.file = withPython(command);
    const child = (this.child = start(this.file, args));
    programs().enders.add(this.end);
    child.on('error', (error) => this.fail(cannotStart(this.file, error)));
    // The exit that follows says more than a broken pipe does.
    child.stdin.on('error', () => undefined);
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.read(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      const errors = this.lastErrors + text;
      this.lastErrors = errors.slice(cutPoint(errors, errors.length - MAX_LINE));
      process.stderr.write(text);
    });
    child.on('close', () => this.reportExit());
    child.on('exit', () => {
      if (!this.surplus) this.isSpent = true;
      // A child of its own may hold the pipes open.
      if (this.call) setTimeout(() => this.reportExit(), GRACE_MILLISECONDS).unref();
    });
    // An idle process must not keep a script alive.
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
  }

  ask(line: string): Promise<Printed> {
    if (this.surplus) return Promise.reject(this.surplus);
    this.child.ref();
    (this.child.stdout as Socket).ref();
    this.child.stdin.write(`${line}\n`);
    return new Promise((resolve, reject) => (this.call = { resolve, reject }));
  }

  /** An idle process may finish its files first. */
  readonly end = (): void => {
    const { child, call } = this;
    if (!programs().enders.delete(this.end)) return;
    this.isSpent = true;
    this.call = undefined;
    // The kill comes first: once the process has ended, nothing leads to its children.
    if (call) this.kill();
    else setTimeout(() => this.kill(), GRACE_MILLISECONDS).unref();
    child.stdin.end();
    (child.stdout as Socket).unref();
    child.ref();
    call?.reject(new Error(`${this.command} was ended before it answered.`));
  };

  private kill(): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined && exitCode === null && signalCode === null) killWithDescendants(pid);
  }

  private read(text: string): void {
    if (!programs().enders.has(this.end)) return;
    const lines = (this.output + text).split('\n');
    this.output = lines.pop() as string;
    for (const line of [...lines, this.output]) {
      const most = isJson(line) ? MAX_JSON_LINE : MAX_LINE;
      if (line.length > most)
        return this.refuse(`a line above the limit of ${most.toLocaleString('en')} characters`);
    }
    const printed = lines.map((line) => line.trim()).filter((line) => line !== '');
    const { call } = this;
    // Text that is left over would become the start of the next answer.
    const hasRest = this.output.trim() !== '';
    if (printed.length === 0 && (call || !hasRest)) return;
    const answers = printed.map(answerOf);
    const wrong = printed.find((_, index) => answers[index] === undefined);
    if (call && wrong === undefined && printed.length === 1 && !hasRest) {
      this.call = undefined;
      this.child.unref();
      (this.child.stdout as Socket).unref();
      return call.resolve(answers[0] as Printed);
    }
    if (wrong === undefined) return this.refuse('more than one line for a call');
    this.refuse(`${quote(wrong)}, which is not ${isJson(wrong) ? 'JSON on one line' : 'a number'}`);
  }

  private refuse(fault: string): void {
    const { call, command } = this;
    const error = new Error(`${command} printed ${fault}. ${ONE_NUMBER}`);
    this.fail(error);
    if (!call) [this.surplus, this.isSpent] = [error, false];
  }

  private reportExit(): void {
    const { exitCode, signalCode } = this.child;
    const how = signalCode ? `was ended by ${signalCode}` : `exited with code ${exitCode}`;
    const lastLine = this.lastErrors.trim().split('\n').at(-1);
    const why =
      exitCode === 0
        ? '. It must keep reading lines until its input ends.'
        : lastLine
          ? `: ${lastLine}`
          : '.';
    // The program may have died in the middle of a number, and a shell around it may still exit with 0.
    const rest = this.output.trim();
    const what = rest ? `ended the line ${quote(rest)}` : 'answered';
    const hint = explainFailedImport(this.file, this.lastErrors);
    this.fail(new Error(`${this.command} ${how} before it ${what}${why}${hint}`));
  }

  private fail(error: Error): void {
    this.call?.reject(error);
    this.end();
  }
}
