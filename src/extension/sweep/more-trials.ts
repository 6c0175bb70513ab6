import { availableParallelism } from 'node:os';
import { mean } from 'd3-array';
import * as vscode from 'vscode';
import { formatRoughly } from '../../format/sweep-cost.js';
import { countOf, formatCount } from '../../format/wording.js';
import type { SweepResults } from '../../node/messages/sweep.js';
import { MAX_TRIALS } from '../../space/limits.js';

/** Asks how many trials each cell should have, and says what the rest would cost. */
export function askForTrials({ plan, trials: done }: SweepResults): Promise<number | undefined> {
  const most = Math.floor(MAX_TRIALS / plan.cells.length);
  const secondsEach = mean(done, ({ seconds }) => seconds);
  const box = vscode.window.createInputBox();
  const read = (): number | undefined => {
    const trials = Number(box.value.replaceAll(',', ''));
    if (!Number.isInteger(trials) || trials <= plan.trials || trials > most) {
      box.validationMessage =
        most > plan.trials
          ? `Type a whole number from ${formatCount(plan.trials + 1)} to ${formatCount(most)}.`
          : `A sweep holds at most ${countOf(MAX_TRIALS, 'trial')}.`;
      return undefined;
    }
    const added = trials * plan.cells.length - done.length;
    const seconds = secondsEach && (secondsEach * added) / Math.min(added, availableParallelism());
    const time = seconds ? `, in about ${formatRoughly(seconds)}` : '';
    box.validationMessage = undefined;
    box.prompt = `Keeps the ${formatCount(done.length)} that are done and runs ${formatCount(added)} more${time}`;
    return trials;
  };
  box.title = `Trials for each cell, now ${formatCount(plan.trials)}`;
  box.value = String(Math.min(most, 2 * plan.trials));
  read();
  return new Promise<number | undefined>((resolve) => {
    box.onDidChangeValue(read);
    box.onDidAccept(() => {
      const trials = read();
      if (trials) resolve(trials);
    });
    box.onDidHide(() => resolve(undefined));
    box.show();
  }).finally(() => box.dispose());
}
