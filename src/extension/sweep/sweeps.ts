import * as vscode from 'vscode';
import { OpenSweep } from './open-sweep.js';

export interface SweepHold {
  readonly sweep: OpenSweep;
  readonly dispose: () => void;
}

/** The sweeps in memory, by their plan file. Each stays for as long as its job or a view holds it. */
export class Sweeps implements vscode.Disposable {
  private readonly entries = new Map<string, { sweep: OpenSweep; holds: Set<SweepHold> }>();

  get(plan: vscode.Uri): OpenSweep | undefined {
    return this.entries.get(plan.fsPath)?.sweep;
  }

  hold(plan: vscode.Uri): SweepHold {
    const { sweep, holds } = this.entries.get(plan.fsPath) ?? {
      sweep: new OpenSweep(plan),
      holds: new Set(),
    };
    const dispose = (): void => {
      if (!holds.delete(hold) || holds.size > 0) return;
      this.entries.delete(plan.fsPath);
      sweep.dispose();
    };
    const hold = { sweep, dispose };
    this.entries.set(plan.fsPath, { sweep, holds: holds.add(hold) });
    return hold;
  }

  dispose(): void {
    for (const { sweep } of this.entries.values()) sweep.dispose();
  }
}
