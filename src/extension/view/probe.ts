import type * as vscode from 'vscode';
import { describeInput } from '../../format/wording.js';
import { AnalysisSession } from '../../node/analysis/session.js';
import { FailureError } from '../../node/compile/program.js';
import type { ProbeRequest, ProbeStatus } from '../../protocol/run.js';
import type { RunState } from '../../records/state.js';
import { messageOf } from '../notify.js';
import type { Job } from '../runs/jobs.js';
import type { Run } from '../runs/run.js';
import { sourceToRepeat } from '../runs/source-to-repeat.js';
import { nameOf } from '../runs/summary.js';
import type { Services } from '../services.js';
import { mayRunCode } from '../trust.js';
import { askProbe } from './ask-probe.js';
import { showSlowLoad } from './loading.js';

/** The probes of one view. It keeps the last result, since a hidden view forgets it. */
export class Probe implements vscode.Disposable {
  private status: ProbeStatus = { phase: 'idle' };
  private lastDone?: ProbeStatus;
  /** The last that was asked for beside the answer, where it stays. */
  private lastWhole?: ProbeStatus;
  private stopping?: AbortController;

  constructor(
    private readonly services: Services,
    private readonly run: Run,
    private readonly post: (status: ProbeStatus) => void,
  ) {}

  /** Tells a view that has come back what it missed. */
  repeat(): void {
    for (const status of new Set([this.lastWhole, this.lastDone, this.status]))
      if (status && status.phase !== 'idle') this.post(status);
  }

  start(request: ProbeRequest): void {
    const { state } = this.run;
    if (!state || this.stopping || !mayRunCode()) return;
    const { signal } = (this.stopping = new AbortController());
    const job: Job = {
      name: `Probe of ${nameOf(this.run)}`,
      stop: () => this.stop(),
      done: this.probe(state, request, signal, (text) => this.services.output.print(job, text)).then(
        (status) => {
          this.stopping = undefined;
          this.report(status);
        },
      ),
    };
    this.services.jobs.add({ ...job, activity: 'Probing' });
  }

  stop(): void {
    this.stopping?.abort();
  }

  dispose(): void {
    this.stop();
  }

  private report(status: ProbeStatus): void {
    this.status = status;
    if (status.phase === 'done') this.lastDone = status;
    if (status.phase === 'done' && status.result.whole) this.lastWhole = status;
    this.post(status);
  }

  private async probe(
    state: RunState,
    request: ProbeRequest,
    signal: AbortSignal,
    print: (text: string) => void,
  ): Promise<ProbeStatus> {
    let session: AnalysisSession | undefined;
    let evaluations = 0;
    try {
      this.report({ phase: 'running', fraction: 0, evaluations });
      const source = await sourceToRepeat(state.start, this.run.uri, this.run.document);
      if (!source) return { phase: 'idle' };
      const onSlowLoad = showSlowLoad(this.services.extensionUri, source.file, () => this.stop());
      session = new AnalysisSession({ ...source, onSlowLoad }, ({ text }) => print(text));
      const result = await askProbe(session, state, request, {
        signal,
        onProgress: (progress) => {
          ({ evaluations } = progress);
          this.report({ phase: 'running', ...progress });
        },
      });
      return { phase: 'done', result: { ...result, fromSavedSource: source.isSaved === true } };
    } catch (error) {
      return signal.aborted
        ? { phase: 'stopped', evaluations }
        : { phase: 'failed', message: explainFailure('The probe', error) };
    } finally {
      await session?.close();
    }
  }
}

export function explainFailure(subject: string, error: unknown): string {
  const failure = error instanceof FailureError ? error.failure : undefined;
  const place = failure?.location;
  const input = failure?.values ? ` Input: ${describeInput(failure)}` : '';
  return `${subject} failed${place ? ` at ${place.file}:${place.line}` : ''}. ${messageOf(error)}${input}`;
}
