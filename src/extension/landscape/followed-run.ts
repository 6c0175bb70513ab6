import * as vscode from 'vscode';
import type { Pair } from '../../analysis/reports.js';
import type { FitnessSource } from '../../node/messages/run.js';
import { isUnchanged } from '../../node/run/saved-source.js';
import type { Trail } from '../../protocol/landscape.js';
import { PROBABILITY_SCALE, type Frame } from '../../records/events.js';
import { wasReheld } from '../../records/steering.js';
import type { RunHold, Runs } from '../runs/runs.js';

const LIVE_REFRESH_MS = 500;

/** The run that is drawn over the field. Its log may still be loading or growing. */
export class FollowedRun implements vscode.Disposable {
  private readonly hold: RunHold;
  private readonly subscriptions: vscode.Disposable;
  private timer?: NodeJS.Timeout;
  private outdated = false;
  private held?: Frame;

  constructor(
    runs: Runs,
    readonly log: string,
    private readonly source: FitnessSource,
    private onChange: () => void,
  ) {
    this.hold = runs.hold(vscode.Uri.parse(log));
    this.subscriptions = vscode.Disposable.from(
      this.hold,
      this.hold.run.onDidReload(() => void this.compare()),
      this.hold.run.onDidAdvance(() => {
        this.timer ??= setTimeout(() => {
          this.timer = undefined;
          this.onChange();
        }, LIVE_REFRESH_MS);
      }),
    );
    void this.compare();
  }

  /** The first frame from this count on. It is remembered, since a live run thins its frames. */
  frameAt(evaluations: number | null, bits: number): Frame | undefined {
    const frames = this.framesOf(bits);
    if (frames.length === 0) return undefined;
    if (this.held?.evaluations !== evaluations)
      this.held = frames.find((frame) => frame.evaluations >= (evaluations ?? 0)) ?? frames.at(-1);
    return this.held;
  }

  trail(pair: Pair, bits: number): Trail | null {
    const points = this.framesOf(bits).map(({ evaluations, probabilities }) => ({
      evaluations,
      at: pair.map((bit) => (probabilities[bit] ?? 0) / PROBABILITY_SCALE) as Pair,
    }));
    const { state } = this.hold.run;
    if (!state || points.length === 0) return null;
    return {
      points,
      outdated: this.outdated,
      wasHeld: wasReheld(state) || state.start.options.hold !== undefined,
    };
  }

  dispose(): void {
    this.onChange = () => undefined;
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private framesOf(bits: number): Frame[] {
    const { state } = this.hold.run;
    return state?.start.bits === bits ? state.frames : [];
  }

  private async compare(): Promise<void> {
    const { state } = this.hold.run;
    if (!state) return;
    this.outdated = !(await isUnchanged(this.source, state.start));
    this.onChange();
  }
}
