import { isDeepStrictEqual } from 'node:util';
import type { Answer, BasinsReport, Progress } from '../../analysis/reports.js';
import type { AnalysisSession } from '../../node/analysis/session.js';
import { FailureError } from '../../node/compile/program.js';
import { TOPICS, type Answers, type Status, type Topic } from '../../protocol/landscape.js';
import type { Queries } from './choices.js';

interface AgendaListener {
  /** Null withdraws an answer whose question has changed. */
  answer(answers: Partial<Answers>): void;
  status(status: Status): void;
}

/** Asks the open questions in the order of `TOPICS`, and cancels one that changes or that an earlier topic must precede. */
export class Agenda {
  private queries: Queries = {};
  private readonly answered = new Set<Topic>();
  private asking?: { topic: Topic; cancel: AbortController };
  private halted = false;
  private basinRunsShown = 0;

  constructor(
    private readonly session: Pick<AnalysisSession, 'ask'>,
    private readonly listener: AgendaListener,
  ) {}

  /** Sets the questions. If any has changed, work resumes even after a stop or a failure. */
  want(queries: Queries): void {
    const replaced = TOPICS.filter((topic) => !isDeepStrictEqual(queries[topic], this.queries[topic]));
    this.queries = queries;
    for (const topic of replaced) {
      this.answered.delete(topic);
      if (this.asking?.topic === topic) this.cancel();
      if (topic === 'basins') this.basinRunsShown = 0;
      // The controls are built from the summary, and must stay so that a refused rule can be mended.
      if (topic !== 'summary') this.listener.answer({ [topic]: null });
    }
    if (replaced.length > 0) this.resume();
  }

  resume(): void {
    this.halted = false;
    this.advance();
  }

  stop(): void {
    if (this.asking) this.halt({ phase: 'stopped' });
  }

  private halt(status: Status): void {
    this.halted = true;
    this.cancel();
    this.listener.status(status);
  }

  private cancel(): void {
    this.asking?.cancel.abort();
    this.asking = undefined;
  }

  private advance(): void {
    const topic = TOPICS.find((each) => this.queries[each] && !this.answered.has(each));
    if (this.halted || (topic && topic === this.asking?.topic)) return;
    this.cancel();
    if (topic) void this.ask(topic);
    else this.listener.status({ phase: 'done' });
  }

  private async ask(topic: Topic): Promise<void> {
    const cancel = new AbortController();
    const { signal } = cancel;
    this.asking = { topic, cancel };
    const onProgress = ({ partial, ...progress }: Progress<Topic>): void => {
      if (signal.aborted) return;
      this.listener.status({ phase: 'working', ...progress });
      if (partial) this.showPartial(partial as BasinsReport);
    };
    onProgress({ stage: 'Starting', fraction: 0, evaluations: 0 });
    let answer: Answer<Topic>;
    try {
      answer = await this.session.ask(topic, this.queries[topic] ?? {}, { signal, onProgress });
    } catch (error) {
      const failure = error instanceof FailureError ? error.failure : undefined;
      if (!signal.aborted)
        this.halt({ phase: 'failed', failure: failure ?? { kind: 'code', message: String(error) } });
      return;
    }
    if (signal.aborted) return;
    this.asking = undefined;
    this.answered.add(topic);
    this.listener.answer({ [topic]: answer });
    this.advance();
  }

  /** Cancelled basins start again from no runs, so show them only once they have more runs than those on screen. */
  private showPartial(basins: BasinsReport): void {
    const runs = basins.cells.flatMap(({ ends }) => ends).reduce((sum, count) => sum + count, 0);
    if (runs <= this.basinRunsShown) return;
    this.basinRunsShown = runs;
    this.listener.answer({ basins });
  }
}
