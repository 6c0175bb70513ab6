import { dirname } from 'node:path';
import { summarizeSweep } from '../format/sweep-summary.js';
import { countOf, formatCount } from '../format/wording.js';
import { fitnessFileOf } from '../node/log/writer.js';
import { acceptedChangesOf, type SweepResults } from '../node/messages/sweep.js';
import { readJointCurves } from '../node/sweep/joint-curves.js';
import type { TrialOutcome } from '../records/sweep.js';
import { describeFailure, displayPath } from './errors.js';
import { sweepText } from './sweep-text.js';
import { print, printJson, tell } from './terminal.js';

const LISTED = 10;

/** Prints a sweep's table, and what is wrong with it. Returns the counts that decide the exit status. */
export async function printSweep(
  results: SweepResults<TrialOutcome> & { reused?: number },
  json: boolean,
): Promise<{ missing: number; failed: number }> {
  const { plan, planPath, trials, mismatches, reused, storedTrials } = results;
  const acceptedChanges = acceptedChangesOf(results);
  const summary = summarizeSweep({ plan, trials });
  const ecdf = await readJointCurves({ plan, planPath });
  const failed = trials.filter(({ failure }) => failure);
  const missing = plan.cells.length * plan.trials - trials.length;
  const { noise } = summary;
  const folder = dirname(planPath);

  if (json)
    printJson({ seed: plan.seed, ...summary, ecdf, missing, reused, mismatches, acceptedChanges, folder });
  else {
    print(sweepText(plan, summary, ecdf));
    if (acceptedChanges) print(`\n${acceptedChanges}`);
    print(`\nResults: ${displayPath(folder)}`);
    if (reused !== undefined)
      print(`Reused ${formatCount(reused)} of ${countOf(trials.length, 'trial')} from that folder.`);
  }

  for (const { cell, trial, seed, failure } of failed.slice(0, LISTED)) {
    const cause = failure && describeFailure(failure, fitnessFileOf(plan, planPath));
    tell(`Trial ${trial} of '${plan.cells[cell].name}' (seed ${seed}) failed:\n${cause}`);
  }
  if (storedTrials)
    tell(
      `note: The folder holds up to ${countOf(storedTrials, 'trial')} a cell. Sweep with --trials ${storedTrials} to use them all.`,
    );
  if (noise) tell(`note: ${noise} Export \`noisy = true\` to declare it.`);
  if (failed.length > 0) tell(`${countOf(failed.length, 'trial')} failed.`);
  for (const mismatch of mismatches.slice(0, LISTED)) tell(`mismatch: ${mismatch}`);
  if (mismatches.length > LISTED) tell(`… and ${formatCount(mismatches.length - LISTED)} more mismatches.`);
  return { missing, failed: failed.length };
}
