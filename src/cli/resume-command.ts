import { resolve } from 'node:path';
import type { Command } from 'commander';
import { FailureError } from '../node/compile/program.js';
import { readLog } from '../node/log/reader.js';
import { fitnessFileOf } from '../node/log/writer.js';
import { resumeFile } from '../node/run/run-file.js';
import { RESUME_OPTIONS } from '../problem/overrides.js';
import { shellPath, shellWord } from './errors.js';
import { addOptionFlags, overridesOf } from './flags.js';
import { followInTerminal } from './follow-run.js';
import { printRun } from './run-summary.js';
import { tell } from './terminal.js';

export function addResumeCommand(program: Command): void {
  const command = program
    .command('resume')
    .description(
      "Continue a stopped or killed run, or extend one. Budgets count from its start, and stay the run's own unless given",
    )
    .argument('<log>', 'the log file');
  addOptionFlags(command, RESUME_OPTIONS)
    .option('--saved-source', 'Run the code that the log saved, if the file has changed')
    .option('--accept-changes', 'Go on with changed code or data, if stored strings score as they did')
    .option('--json', 'Print the result as one JSON object')
    .action(
      async (log: string, flags: { savedSource?: boolean; acceptChanges?: boolean; json?: boolean }) => {
        const state = await readLog(log);
        const fitness = fitnessFileOf(state.start, log);
        const { savedSource, acceptChanges } = flags;
        const request = { log, options: overridesOf(flags).options, savedSource, acceptChanges };
        try {
          await followInTerminal(fitness, flags.json === true, (hooks) => resumeFile(request, hooks));
        } catch (error) {
          if (!(error instanceof FailureError)) throw error;
          const { failure } = error;
          if (failure.obstacle === 'changed') failure.message += ' To do so, add --saved-source.';
          if (failure.obstacle === 'edited')
            failure.message += ' To go on with the changes, add --accept-changes.';
          if (failure.obstacle === 'old') {
            const problem =
              state.start.problem === undefined ? '' : ` --problem ${shellWord(state.start.problem)}`;
            failure.message += ` If the problem is unchanged, run:\n  pbil run ${shellPath(fitness)}${problem} --history ${shellPath(log)}`;
          }
          if (failure.obstacle !== 'finished') throw error;
          // So that a script may resume until it succeeds.
          printRun(state, { fitness, log: resolve(log) }, flags.json === true);
          tell(`note: ${failure.message}`);
        }
      },
    );
}
