import type * as vscode from 'vscode';
import { AnalysisSession } from '../../node/analysis/session.js';
import type { Job } from '../runs/jobs.js';
import type { Run } from '../runs/run.js';
import { sourceToRepeat } from '../runs/source-to-repeat.js';
import { nameOf } from '../runs/summary.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';

/** Keeps a run's code loaded for one view, so that each question takes one call. */
export class RunCode implements vscode.Disposable {
  private session?: Promise<AnalysisSession | undefined>;

  /** `purpose` heads what the code prints. */
  constructor(
    private readonly services: Services,
    private readonly run: Run,
    private readonly purpose: string,
  ) {}

  /** Undefined if `find` gives no source. Then, as after a failure, the next call tries again. */
  async open(find = sourceToRepeat): Promise<AnalysisSession | undefined> {
    const opening = (this.session ??= this.load(find));
    let session: AnalysisSession | undefined;
    try {
      return (session = await opening);
    } finally {
      if (!session && this.session === opening) this.session = undefined;
    }
  }

  /** Ends the process. The next `open` starts another. */
  dispose(): void {
    void this.session?.then(
      (session) => session?.close(),
      () => undefined,
    );
    this.session = undefined;
  }

  private async load(find: typeof sourceToRepeat): Promise<AnalysisSession | undefined> {
    const { state, uri, document } = this.run;
    const source = state && mayRunCode() && (await find(state.start, uri, document));
    if (!source) return undefined;
    const job: Job = {
      name: `${this.purpose}, on ${nameOf(this.run)}`,
      stop: () => this.dispose(),
      done: Promise.resolve(),
    };
    return new AnalysisSession(source, ({ text }) => this.services.output.print(job, text));
  }
}
