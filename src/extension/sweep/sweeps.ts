import type * as vscode from 'vscode';
import { Holds } from '../holds.js';
import { OpenSweep } from './open-sweep.js';

export interface SweepHold {
  readonly sweep: OpenSweep;
  readonly dispose: () => void;
}

/** The sweeps in memory by their plan file, each held by its job or a view. */
export class Sweeps extends Holds<OpenSweep> {
  hold(plan: vscode.Uri): SweepHold {
    const sweep = this.get(plan) ?? new OpenSweep(plan);
    return { sweep, dispose: this.retain(sweep) };
  }
}
