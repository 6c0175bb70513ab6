import type * as vscode from 'vscode';
import { AnalysisSession } from '../../node/analysis/session.js';
import type { WhatIfReply } from '../../protocol/run.js';
import type { Job } from '../runs/jobs.js';
import type { Run } from '../runs/run.js';
import { sourceToRepeat } from '../runs/source-to-repeat.js';
import { nameOf } from '../runs/summary.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { explainFailure } from './probe.js';

/** Scores one view's edits of the answer. The run's code stays loaded while the user edits, so a score takes one call. */
export class WhatIf implements vscode.Disposable {
  private session?: Promise<AnalysisSession | undefined>;
  private asking?: AbortController;

  constructor(
    private readonly services: Services,
    private readonly run: Run,
    private readonly post: (reply: WhatIfReply) => void,
  ) {}

  /** Loads the code before the first edit. If that fails, `score` tries again and says why. */
  prepare(): void {
    void this.open().then(
      (session) => session?.prepare(),
      () => undefined,
    );
  }

  /** Takes the place of the edit before, whose call is cut off if it does not return. */
  async score(bits: string): Promise<void> {
    this.asking?.abort();
    const { signal } = (this.asking = new AbortController());
    try {
      const session = await this.open();
      if (!session)
        return this.post({ bits, failure: 'The run’s code was not loaded, so nothing was scored.' });
      this.post({ bits, score: await session.ask('score', { bits }, { signal }) });
    } catch (error) {
      if (!signal.aborted) this.post({ bits, failure: explainFailure('The call', error) });
    }
  }

  /** Ends the process. The next edit starts another. */
  dispose(): void {
    this.asking?.abort();
    void this.session?.then(
      (session) => session?.close(),
      () => undefined,
    );
    this.session = undefined;
  }

  private async open(): Promise<AnalysisSession | undefined> {
    const opening = (this.session ??= this.load());
    let session: AnalysisSession | undefined;
    try {
      return (session = await opening);
    } finally {
      if (!session && this.session === opening) this.session = undefined;
    }
  }

  private async load(): Promise<AnalysisSession | undefined> {
    const { state, uri, document } = this.run;
    const source = state && mayRunCode() && (await sourceToRepeat(state.start, uri, document));
    if (!source) return undefined;
    const job: Job = {
      name: `What if, on ${nameOf(this.run)}`,
      stop: () => this.dispose(),
      done: Promise.resolve(),
    };
    return new AnalysisSession(source, ({ text }) => this.services.output.print(job, text));
  }
}
