import { type Command, Option } from 'commander';
import { LOG_FOLDER } from '../node/log/writer.js';
import type { LogPlace } from '../node/messages/run.js';
import { runFile } from '../node/run/run-file.js';
import { UsageError } from '../space/usage-error.js';
import { addOptionFlags, addProblemFlags, overridesOf } from './flags.js';
import { followInTerminal } from './follow-run.js';

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('Optimise a fitness file')
    .argument('<file>', 'the fitness file');
  addProblemFlags(addOptionFlags(command))
    .option('--start <log or bits>', "Go on from an earlier log's best solutions, or from zeros and ones")
    .option('--history <csv or log>', 'Learn from solutions that have been scored already')
    .option('--log <path>', `Write the log here (default: a new file in ${LOG_FOLDER}/)`)
    .addOption(new Option('--no-log', 'Write no log'))
    .option('--json', 'Print the result as one JSON object')
    .action(
      async (
        file: string,
        flags: { start?: string; history?: string; log?: string | boolean; json?: boolean },
      ) => {
        if (flags.start === '') throw new UsageError('--start needs a log, or zeros and ones.');
        if (flags.history === '') throw new UsageError('--history needs a CSV file or a log.');
        const { start, history } = flags;
        const request = { file, ...overridesOf(flags), start, history, log: logPlaceOf(flags.log) };
        await followInTerminal(file, flags.json === true, (hooks) => runFile(request, hooks));
      },
    );
}

function logPlaceOf(flag: string | boolean | undefined): LogPlace | undefined {
  if (flag === '') throw new UsageError('--log needs a path.');
  if (typeof flag === 'string') return { path: flag };
  return flag === false ? undefined : { folder: LOG_FOLDER };
}
