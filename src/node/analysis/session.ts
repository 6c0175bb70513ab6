import type { Answer, Progress, Query, QuestionKind } from '../../analysis/reports.js';
import { compile } from '../compile/compile.js';
import { FailureError, type Program } from '../compile/program.js';
import type { FitnessSource, OutputMessage } from '../messages/run.js';
import type { Tasks } from '../process/job-protocol.js';
import { Job } from '../process/job.js';

/** After this long, a worker that has not given up a cancelled question is ended. */
const CANCEL_MILLISECONDS = 300;

export interface AskHooks<Kind extends QuestionKind> {
  onProgress?(progress: Progress<Kind>): void;
  /** Stops this question within a second; `ask` then rejects with the signal's reason. */
  signal?: AbortSignal;
}

type Report = Tasks['analysis']['report'];

/** Answers questions about one fitness file, in a process that keeps its evaluations between them. */
export class AnalysisSession {
  private program?: Promise<Program>;
  private job?: Job<'analysis'>;
  private onReport?: (report: Report) => void;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(
    private readonly source: FitnessSource,
    private readonly onOutput: (message: OutputMessage) => void = () => undefined,
  ) {}

  /** Questions are answered in turn. Rejects with a `FailureError` when the file or the query is at fault. */
  ask<Kind extends QuestionKind>(
    kind: Kind,
    query: Query<Kind>,
    hooks: AskHooks<NoInfer<Kind>> = {},
  ): Promise<Answer<Kind>> {
    const signal = AbortSignal.any([this.closing.signal, ...(hooks.signal ? [hooks.signal] : [])]);
    const answer = this.queue.then(() => this.answer(kind, query, { ...hooks, signal }));
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  /** Loads the file now, so that the first question need not wait for that. */
  prepare(): void {
    if (!this.closing.signal.aborted) this.job ??= this.start();
  }

  /** Stops every question, and resolves once no process is left. */
  async close(): Promise<void> {
    this.closing.abort();
    this.job?.stop();
    // Wakes an idle worker, so that it sees the stop at once.
    this.job?.post({ type: 'cancel' });
    await this.job?.done;
  }

  private async answer<Kind extends QuestionKind>(
    kind: Kind,
    query: Query<Kind>,
    { onProgress, signal }: AskHooks<Kind> & { signal: AbortSignal },
  ): Promise<Answer<Kind>> {
    signal.throwIfAborted();
    const job = (this.job ??= this.start());
    let timer: NodeJS.Timeout | undefined;
    let cutOff = false;
    const cancel = (): void => {
      job.post({ type: 'cancel' });
      timer = setTimeout(() => {
        cutOff = true;
        job.stop();
      }, CANCEL_MILLISECONDS);
    };
    signal.addEventListener('abort', cancel);
    job.post({ type: 'ask', kind, query });

    const last = await new Promise<Report>((settle) => {
      this.onReport = (report) =>
        report.type === 'progress' ? onProgress?.(report.progress as Progress<Kind>) : settle(report);
    });
    this.onReport = undefined;
    clearTimeout(timer);
    signal.removeEventListener('abort', cancel);
    if (cutOff) await job.done;
    signal.throwIfAborted();
    if (last.type === 'answer') return last.answer as Answer<Kind>;
    throw new FailureError(
      last.type === 'refused' ? last.failure : { kind: 'code', message: 'The analysis ended early.' },
    );
  }

  private start(): Job<'analysis'> {
    const listener = { report: (report: Report) => this.onReport?.(report), output: this.onOutput };
    const job = new Job(
      this.source,
      (this.program ??= compile(this.source)),
      { kind: 'analysis', input: {} },
      listener,
    );
    void job.done.then(({ failure }) => {
      this.job = undefined;
      this.onReport?.(failure ? { type: 'refused', failure } : { type: 'cancelled' });
    });
    return job;
  }
}
