import { basename } from 'node:path';
import type * as vscode from 'vscode';
import { AnalysisSession } from '../../node/analysis/session.js';
import {
  changed,
  type Choices,
  type LandscapeState,
  type LandscapeUpdate,
  type Status,
} from '../../protocol/landscape.js';
import type { Failure } from '../../records/events.js';
import type { Job } from '../runs/jobs.js';
import type { Services } from '../services.js';
import { showSlowLoad } from '../view/loading.js';
import { Agenda } from './agenda.js';
import { aboutObjective, fitted, pointOf, queriesOf } from './choices.js';
import { runsOfFile } from './file-runs.js';
import { FollowedRun } from './followed-run.js';
import { RuleTrial } from './rule-trial.js';
import type { Subject } from './subject.js';

interface ModelListener {
  update(update: LandscapeUpdate): void;
  failed(failure: Failure): void;
}

export function unansweredState(name: string, choices: Choices): LandscapeState {
  const answers = {
    objectives: null,
    summary: null,
    field: null,
    paths: null,
    step: null,
    interactions: null,
    basins: null,
  };
  return {
    name,
    choices,
    refusal: null,
    fromLog: false,
    status: { phase: 'done' },
    point: null,
    runs: [],
    trail: null,
    ...answers,
  };
}

/** All that the page shows of one version of a file. The host keeps it, since VS Code discards a hidden page. */
export class LandscapeModel implements vscode.Disposable {
  readonly state: LandscapeState;
  readonly agenda: Agenda;
  private readonly session: AnalysisSession;
  private readonly runsWatcher: vscode.Disposable;
  /** Names the function's prints in the output channel. */
  private readonly author: Job;
  private readonly trial = new RuleTrial();
  private run?: FollowedRun;
  /** Present while the work is listed as a job. */
  private endJob?: () => void;
  private disposed = false;

  constructor(
    private readonly services: Services,
    readonly subject: Subject,
    choices: Choices,
    private readonly listener: ModelListener,
  ) {
    const name = basename(subject.source.file);
    this.state = { ...unansweredState(name, choices), fromLog: !subject.document };
    this.author = { name: `Landscape of ${name}`, stop: () => this.agenda.stop(), done: Promise.resolve() };
    const onSlowLoad = showSlowLoad(services.extensionUri, subject.source.file, () => this.agenda.stop());
    this.session = new AnalysisSession({ ...subject.source, onSlowLoad }, ({ text }) =>
      services.output.print(this.author, text),
    );
    this.agenda = new Agenda(this.session, {
      status: (status) => this.setStatus(status),
      answer: (answers) => {
        this.update(answers);
        if (answers.objectives) this.choose({});
        if (!answers.summary) return;
        this.trial.accept();
        this.choose({});
        void this.listRuns();
      },
    });
    this.runsWatcher = services.runs.onDidChange(() => void this.listRuns());
    listener.update(this.state);
    this.choose({});
  }

  choose(change: Partial<Choices>): void {
    const wanted = changed(this.state.choices, change);
    if (wanted.objective !== this.state.choices.objective) this.update({ summary: null });
    const { summary, objectives } = this.state;
    const choices = summary ? fitted(wanted, summary.bits) : wanted;
    this.follow(choices.log);
    const point = summary && pointOf(summary, choices, this.run?.frameAt(choices.frame, summary.bits));
    const trail = summary && this.run?.trail(choices.pair, summary.bits);
    const { trial } = this;
    const ofBits = summary?.variables ? null : point;
    const onTrial = trial.toTry(ofBits ? choices.rule : {});
    this.update({ choices, point, trail: trail ?? null, refusal: trial.refusal });
    const queries = queriesOf({ ...choices, rule: trial.accepted }, ofBits, onTrial);
    this.agenda.want(aboutObjective(queries, objectives, choices.objective));
  }

  dispose(): void {
    this.disposed = true;
    this.runsWatcher.dispose();
    this.follow(null);
    this.agenda.stop();
    void this.session.close();
  }

  private follow(log: string | null): void {
    if (log === (this.run?.log ?? null)) return;
    this.run?.dispose();
    const { services, subject } = this;
    this.run = log ? new FollowedRun(services.runs, log, subject.source, () => this.choose({})) : undefined;
  }

  private async listRuns(): Promise<void> {
    const { summary } = this.state;
    if (summary)
      this.update({ runs: await runsOfFile(this.services, this.subject.source.file, summary.bits) });
  }

  private setStatus(status: Status): void {
    if (
      status.phase === 'failed' &&
      status.failure.kind === 'usage' &&
      this.trial.refuse(status.failure.message)
    )
      return this.choose({});
    this.update({ status });
    if (status.phase === 'failed') this.listener.failed(status.failure);
    if (status.phase !== 'working') {
      this.endJob?.();
      this.endJob = undefined;
    } else if (!this.endJob) {
      this.services.jobs.add({
        ...this.author,
        activity: 'Analyzing',
        done: new Promise((end) => (this.endJob = end)),
      });
    }
  }

  private update(update: LandscapeUpdate): void {
    Object.assign(this.state, update);
    if (!this.disposed) this.listener.update(update);
  }
}
