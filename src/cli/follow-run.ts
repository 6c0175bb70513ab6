import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describePlace } from '../format/notices.js';
import { timeLeft } from '../format/time-left.js';
import { countOf, formatDuration, formatNumber, formatRate } from '../format/wording.js';
import { saveState } from '../node/log/copy.js';
import type { FileRunHooks, FileRunResult } from '../node/run/run-file.js';
import { explainFileError } from '../node/system/file-errors.js';
import { frontAt } from '../records/fronts.js';
import type { RunState } from '../records/state.js';
import { displayPath, EXIT, shellPath } from './errors.js';
import { interruptible } from './interruptible.js';
import { printRun } from './run-summary.js';
import { relay, showStatus, tell } from './terminal.js';

/** Shows a run's progress and result, and sets the exit status. */
export async function followInTerminal(
  file: string,
  json: boolean,
  run: (hooks: FileRunHooks) => Promise<FileRunResult>,
): Promise<void> {
  let state!: RunState;
  let failedLog: string | undefined;
  const onMessage: FileRunHooks['onMessage'] = (message, current) => {
    if (current) state = current;
    if (message.type === 'output') relay(message.text);
    if (message.type === 'log' && message.error) {
      failedLog = message.path;
      tell(`warning: Cannot write the log ${displayPath(message.path)}: ${message.error}. The run goes on.`);
    }
    if (message.type === 'waiting')
      showStatus(`One call has not returned for ${formatDuration(message.seconds)}${describePlace(message)}`);
    if (message.type === 'progress') {
      const { evaluations, seconds, best } = message;
      const left = timeLeft(state.start, message);
      const found = state.start.objectives
        ? `${countOf(frontAt(state)?.found.length ?? 0, 'solution')} on the front`
        : `best ${best === null ? 'none yet' : formatNumber(best)}`;
      showStatus(
        `${countOf(evaluations, 'evaluation')} (${formatRate(evaluations, seconds)}), ${found}${left ? `, ${left}` : ''}`,
      );
    }
  };

  const running = interruptible(file, (signal) => run({ onMessage, signal }));
  // The first number takes 15 ms to format, which costs nothing while the run's process is starting.
  showStatus(countOf(0, 'evaluation'));
  const result = await running;
  const log = failedLog ? await rescue(state, failedLog) : result.log;
  printRun(state, { fitness: file, log }, json);
  if (result.failure?.skippable) offerSkipping(state.start.whyNotResumable ? null : log);
  if (result.failure) process.exitCode = EXIT[result.failure.kind];
  else if (result.stopReason === 'interrupted') process.exitCode = EXIT.interrupted;
}

function offerSkipping(log: string | null): void {
  const way = log
    ? `go on with: pbil resume ${shellPath(log)} --on-failure skip`
    : 'run it with --on-failure skip.';
  tell(`note: To skip the calls that fail, ${way}`);
}

async function rescue(state: RunState, failedLog: string): Promise<string | null> {
  try {
    const path = await saveState(state, failedLog, { folder: await mkdtemp(join(tmpdir(), 'pbil-')) });
    tell(`note: The run was saved to ${path} instead.`);
    return path;
  } catch (error) {
    tell(`warning: The run could not be saved in ${tmpdir()} either: ${explainFileError(error)}.`);
    return null;
  }
}
