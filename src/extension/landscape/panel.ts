import * as vscode from 'vscode';
import type { Failure } from '../../runlog/events.js';
import { reveal } from '../editor/documents.js';
import { addMissingExports } from '../editor/missing-exports.js';
import type { LandscapeIntent, LandscapeUpdate } from '../landscape-protocol.js';
import { messageOf, notify } from '../notify.js';
import { toWire } from '../protocol.js';
import type { Services } from '../services.js';
import { Analysis } from './analysis.js';
import { FIRST_CHOICES } from './choices.js';
import type { Subject } from './subject.js';

/** The tab of one file's or one run's analysis. Closing it ends the process. */
export class LandscapePanel {
  readonly view = vscode.window.createWebviewPanel('pbil.landscape', 'Landscape', {
    viewColumn: vscode.ViewColumn.Beside,
    preserveFocus: true,
  });
  private analysis?: Analysis;
  private failedAt?: vscode.Location;

  constructor(
    private readonly services: Services,
    readonly target: vscode.Uri,
    private readonly analyzeAgain: (mayAsk: boolean) => Promise<void>,
  ) {
    const { view } = this;
    view.onDidDispose(() => {
      this.analysis?.dispose();
      this.analysis = undefined;
    });
    view.webview.onDidReceiveMessage((intent: LandscapeIntent) => this.obey(intent).catch(complain));
  }

  /** Replaces the analysis, and keeps the user's choices. */
  analyze(subject: Subject, mayAsk: boolean): void {
    const choices = this.analysis?.state.choices ?? {
      ...FIRST_CHOICES,
      log: subject.log?.toString() ?? null,
    };
    this.analysis?.dispose();
    this.services.diagnostics.clear();
    this.failedAt = undefined;
    this.analysis = new Analysis(this.services, subject, choices, {
      update: (update) => this.post(update),
      failed: (failure) => void this.report(subject, failure, mayAsk).catch(complain),
    });
    this.view.title = `Landscape of ${this.analysis.state.name}`;
    if (!this.view.visible) this.view.reveal(undefined, true);
  }

  private post(update: LandscapeUpdate): void {
    void this.view.webview.postMessage(toWire(update));
  }

  private async report({ document }: Subject, failure: Failure, mayAsk: boolean): Promise<void> {
    if (!document) return;
    if (failure.missing && mayAsk && (await addMissingExports(document, failure.missing))) {
      if (this.analysis) await this.analyzeAgain(false);
      return;
    }
    // A rule that was typed into the page is no fault of the file.
    if (failure.kind === 'usage' && this.analysis?.state.summary) return;
    this.services.diagnostics.clear();
    this.failedAt = this.services.diagnostics.report(document, failure);
  }

  private async obey(intent: LandscapeIntent): Promise<void> {
    const { analysis, failedAt } = this;
    if (!analysis) return;
    switch (intent.type) {
      case 'ready':
        return this.post(analysis.state);
      case 'choose':
        return analysis.choose(intent.change);
      case 'stop':
        return analysis.agenda.stop();
      case 'continue':
        return analysis.agenda.resume();
      case 'again':
        return this.analyzeAgain(true);
      case 'revealFailure':
        return failedAt && reveal(failedAt.uri, failedAt.range.start);
    }
  }
}

function complain(error: unknown): void {
  notify('error', messageOf(error));
}
