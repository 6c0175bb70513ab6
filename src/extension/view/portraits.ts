import type * as vscode from 'vscode';
import type { PortraitReply } from '../../protocol/run.js';
import type { Run } from '../runs/run.js';
import { sourceToRepeat, unchangedSource } from '../runs/source-to-repeat.js';
import type { Services } from '../services.js';
import { explainFailure } from './probe.js';
import { RunCode } from './run-code.js';

/** The process ends this long after the last request, which also cuts off a call that does not return. */
const KEPT_SECONDS = 120;

/** Calls the file's `describe` and `draw` on the members of a front that the user picks. */
export class Portraits implements vscode.Disposable {
  private readonly code: RunCode;
  private timer?: NodeJS.Timeout;

  constructor(
    services: Services,
    run: Run,
    private readonly post: (reply: PortraitReply) => void,
  ) {
    this.code = new RunCode(services, run, 'Showing a solution');
  }

  /** A click on a chart should open no dialog, so changed code needs `mayAsk`. */
  async show(bits: string, mayAsk = false): Promise<void> {
    try {
      clearTimeout(this.timer);
      const session = await this.code.open(mayAsk ? sourceToRepeat : unchangedSource);
      if (!session) return this.post({ bits, needsConsent: true });
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.dispose(), 1000 * KEPT_SECONDS);
      this.post({ bits, portrait: await session.ask('portrait', { bits }) });
    } catch (error) {
      const isCutOff = (error as Error).name === 'AbortError';
      const failure = isCutOff
        ? `describe or draw did not return within ${KEPT_SECONDS} s.`
        : explainFailure('Showing this solution', error);
      this.post({ bits, failure });
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.code.dispose();
  }
}
