import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { UsageError } from '../engine/usage-error.js';
import type { RunState } from '../runlog/state.js';
import { countOf, formatNumber, formatRate } from '../runlog/wording.js';
import { explainFileError } from '../runner/file-errors.js';
import { LOG_FOLDER, saveState } from '../runner/log-writer.js';
import type { LogPlace } from '../runner/messages.js';
import { type FileRunHooks, type FileRunResult, runFile } from '../runner/run-file.js';
import { displayPath, EXIT } from './errors.js';
import { addOptionFlags, addProblemFlags, overridesOf } from './flags.js';
import { interruptible } from './interruptible.js';
import { printRun } from './run-summary.js';
import { relay, showStatus, tell } from './terminal.js';

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('Optimise a fitness file')
    .argument('<file>', 'the fitness file');
  addProblemFlags(addOptionFlags(command))
    .option('--log <path>', `Write the log here (default: a new file in ${LOG_FOLDER}/)`)
    .addOption(new Option('--no-log', 'Write no log'))
    .option('--json', 'Print the result as one JSON object')
    .action(async (file: string, flags: { log?: string | boolean; json?: boolean }) => {
      const request = { file, ...overridesOf(flags), log: logPlaceOf(flags.log) };
      await followInTerminal(file, flags.json === true, (hooks) => runFile(request, hooks));
    });
}

function logPlaceOf(flag: string | boolean | undefined): LogPlace | undefined {
  if (flag === '') throw new UsageError('--log needs a path.');
  if (typeof flag === 'string') return { path: flag };
  return flag === false ? undefined : { folder: LOG_FOLDER };
}

/** Shows a run's progress and result, and sets the exit status. */
async function followInTerminal(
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
    if (message.type === 'progress') {
      const { evaluations, seconds, best } = message;
      showStatus(
        `${countOf(evaluations, 'evaluation')} (${formatRate(evaluations, seconds)}), best ${best === null ? 'none yet' : formatNumber(best)}`,
      );
    }
  };

  const result = await interruptible(file, (signal) => run({ onMessage, signal }));
  printRun(state, { fitness: file, log: failedLog ? await rescue(state, failedLog) : result.log }, json);
  if (result.failure) process.exitCode = EXIT[result.failure.kind];
  else if (result.stopReason === 'interrupted') process.exitCode = EXIT.interrupted;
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
