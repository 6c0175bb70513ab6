import * as vscode from 'vscode';
import { describePlace } from '../../format/notices.js';
import type { LogMessage, RunMessage, RunRequest } from '../../node/messages/run.js';
import { resumeRun, type ResumeRequest } from '../../node/run/resume.js';
import { startRun } from '../../node/run/run.js';
import type { Failure } from '../../records/events.js';
import { initialState } from '../../records/state.js';
import { remember } from '../editor/find-file.js';
import type { Services } from '../services.js';
import { noteBeginning, showSlowLoad } from '../view/loading.js';
import { RunJob } from './run-job.js';
import type { Run } from './run.js';
import type { RunHold } from './runs.js';
import { summaryOf } from './summary.js';
import { keepUntilSaved } from './unsaved.js';

/** Neither is there when the job was stopped while it loaded the file. */
interface Launch {
  /** The caller releases it. */
  started?: RunHold;
  refused?: Failure;
}

export type ResumeChanges = Pick<ResumeRequest, 'file' | 'options' | 'savedSource' | 'acceptChanges'>;

interface LaunchOptions {
  /** The document that the source was taken from. */
  document?: vscode.TextDocument;
  /** Follows the run's last event. */
  onEnd?: (run: Run) => void;
  /** Continues this run in place of starting one. */
  resume?: { run: Run; changes: ResumeChanges };
  /** Stops the job. */
  signal?: AbortSignal;
}

/** Starts a job, and resolves once its run has started or been refused. */
export function launch(
  { jobs, runs, logFolders, speedLimit, output, extensionUri }: Services,
  source: Omit<RunRequest, 'log'>,
  { document, onEnd, resume, signal }: LaunchOptions = {},
): Promise<Launch> {
  return new Promise((resolve) => {
    let log: LogMessage;
    let whileLive: RunHold | undefined;

    const receive = (message: RunMessage): void => {
      switch (message.type) {
        case 'output':
          return output.print(job, message.text);
        case 'refused':
          output.note(job, message.failure.message);
          return resolve(job.wasStopped ? {} : { refused: message.failure });
        case 'log':
          log = message;
          if (log.error === undefined) job.markWriting(log.path);
          break;
        case 'start':
          if (document) remember(message, document);
          whileLive = runs.holdLive(log.path, { job, document, state: initialState(message) });
          output.note(job, `Seed ${message.seed}, log ${vscode.workspace.asRelativePath(log.path)}`);
          resolve({ started: runs.hold(whileLive.run.uri) });
          break;
        case 'resumed':
          if (!resume) return;
          whileLive = runs.hold(resume.run.uri);
          whileLive.run.markResumed(job, message.state);
          output.note(job, `Resumed in ${vscode.workspace.asRelativePath(log.path)}`);
          resolve({ started: runs.hold(resume.run.uri) });
          break;
        case 'waiting':
          return whileLive?.run.markWaiting(message.seconds, describePlace(message));
        default:
          return whileLive?.run.apply(message);
      }
      if (whileLive && log.error !== undefined) keepUntilSaved(runs, whileLive.run, log.error);
    };

    const pace = { paused: false, speedLimit: speedLimit.value, ...source.pace };
    const stop = (): void => job.stop();
    const onSlowLoad = showSlowLoad(
      extensionUri,
      source.file,
      stop,
      document && noteBeginning('run', document),
    );
    const handle = resume
      ? resumeRun(
          { ...resume.changes, log: resume.run.uri.fsPath, buffers: source.buffers, pace, onSlowLoad },
          receive,
        )
      : startRun({ ...source, pace, onSlowLoad, log: { folder: logFolders.forFile(source.file) } }, receive);
    const job = new RunJob(source.file, pace, handle);
    jobs.add(job);
    signal?.addEventListener('abort', stop);
    void job.done.then(() => {
      signal?.removeEventListener('abort', stop);
      if (!whileLive) return resolve({});
      whileLive.run.markFinished();
      output.note(job, summaryOf(whileLive.run));
      onEnd?.(whileLive.run);
      whileLive.dispose();
    });
  });
}
