import type * as vscode from 'vscode';
import type { WhatIfReply } from '../../protocol/run.js';
import type { Run } from '../runs/run.js';
import type { Services } from '../services.js';
import { explainFailure } from './probe.js';
import { RunCode } from './run-code.js';

/** Scores one view's edits of the answer. The run's code stays loaded while the user edits, so a score takes one call. */
export class WhatIf implements vscode.Disposable {
  private readonly code: RunCode;
  private asking?: AbortController;

  constructor(
    services: Services,
    run: Run,
    private readonly post: (reply: WhatIfReply) => void,
  ) {
    this.code = new RunCode(services, run, 'What if');
  }

  /** Loads the code before the first edit. If that fails, `score` tries again and says why. */
  prepare(): void {
    void this.code.open().then(
      (session) => session?.prepare(),
      () => undefined,
    );
  }

  /** Takes the place of the edit before, whose call is cut off if it does not return. */
  async score(bits: string): Promise<void> {
    this.asking?.abort();
    const { signal } = (this.asking = new AbortController());
    try {
      const session = await this.code.open();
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
    this.code.dispose();
  }
}
