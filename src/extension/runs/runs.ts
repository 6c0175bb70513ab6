import * as vscode from 'vscode';
import type { RunState } from '../../runlog/state.js';
import { Run, type LiveOrigin } from './run.js';

/** Keeps a run in memory until it is disposed. */
export interface RunHold {
  readonly run: Run;
  readonly dispose: () => void;
}

/** The runs in memory. Each stays for as long as something holds it: its job, a view, a command. */
export class Runs implements vscode.Disposable {
  private readonly entries = new Map<string, { run: Run; holds: number }>();
  private readonly changed = new vscode.EventEmitter<void>();
  /** A run came, went or changed its status. */
  readonly onDidChange = this.changed.event;
  private clashes = 0;

  get all(): Run[] {
    return [...this.entries.values()].map(({ run }) => run);
  }

  get(log: vscode.Uri): Run | undefined {
    return this.entries.get(log.toString())?.run;
  }

  /** Holds the run of a log, and starts to read it unless it is in memory. */
  hold(log: vscode.Uri): RunHold {
    return this.holdRun(this.get(log) ?? new Run(log));
  }

  /** Holds the run of a log for as long as `action` takes. Rejects if the log cannot be read. */
  async use<T>(log: vscode.Uri, action: (run: Run, state: RunState) => T | Promise<T>): Promise<T> {
    const { run, dispose } = this.hold(log);
    try {
      return await action(run, await run.loaded());
    } finally {
      dispose();
    }
  }

  holdLive(logPath: string, origin: LiveOrigin): RunHold {
    const log = vscode.Uri.file(logPath);
    // Logs that could not be created may share a path.
    return this.holdRun(new Run(this.get(log) ? log.with({ query: String(++this.clashes) }) : log, origin));
  }

  dispose(): void {
    for (const run of this.all) run.dispose();
  }

  private holdRun(run: Run): RunHold {
    const key = run.uri.toString();
    const entry = this.entries.get(key) ?? { run, holds: 0 };
    if (entry.holds++ === 0) {
      this.entries.set(key, entry);
      run.onDidChangeStatus(() => this.changed.fire());
      this.changed.fire();
    }
    const release = new vscode.Disposable(() => {
      if (--entry.holds > 0) return;
      this.entries.delete(key);
      run.dispose();
      this.changed.fire();
    });
    return { run, dispose: () => release.dispose() };
  }
}
