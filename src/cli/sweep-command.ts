import type { Command } from 'commander';
import { describeCost, formatRoughly } from '../format/sweep-cost.js';
import { countOf, formatCount } from '../format/wording.js';
import { FailureError } from '../node/compile/program.js';
import { LOG_FOLDER } from '../node/log/writer.js';
import type { SweepMessage, SweepRequest } from '../node/messages/sweep.js';
import { sweepFileKeeping } from '../node/sweep/sweep-file.js';
import type { TrialOutcome } from '../records/sweep.js';
import { UsageError } from '../space/usage-error.js';
import { outcomeOf } from '../statistics/trials.js';
import { displayPath, EXIT } from './errors.js';
import { addOptionFlags, addProblemFlags, overridesOf, readNumber } from './flags.js';
import { interruptible } from './interruptible.js';
import { printSweep } from './sweep-summary.js';
import { relay, showStatus, tell } from './terminal.js';

const BAR_WIDTH = 24;
/** Without a terminal, as in a scheduler's output file, progress is a line this often. */
const LINE_MILLISECONDS = 30_000;

export function addSweepCommand(program: Command): void {
  const command = program
    .command('sweep')
    .description(
      "Run a file's sweep, or what is missing of it; without one, compare all algorithms. Option flags apply to every cell; --seed is 0 unless given",
    )
    .argument('<file>', 'the fitness file')
    .option(
      '--out <folder>',
      `Keep the results here (default: a folder in ${LOG_FOLDER}/ that a rerun finds again)`,
    )
    .option(
      '--trials <count>',
      "Runs of each cell, in place of the sweep's; stored ones are reused",
      (text) => readNumber(text) ?? text,
    )
    .option('--fresh', 'Ignore stored trials, and use a new folder')
    .option(
      '--accept-changes',
      'Keep the trials of other code or inputs, if stored strings score the same; the results say so',
    )
    .option('--shard <I/N>', 'Run only part I of N; I counts from 0', parseShard)
    .option('--jobs <count>', 'Processes to run at once (default: all cores)', Number);
  addProblemFlags(addOptionFlags(command))
    .option('--json', 'Print the result as one JSON object')
    .action(
      async (
        file: string,
        flags: Pick<SweepRequest, 'trials' | 'shard' | 'jobs' | 'fresh' | 'acceptChanges'> & {
          out?: string;
          json?: boolean;
        },
      ) => {
        const { trials, shard, jobs, fresh, acceptChanges } = flags;
        const out = flags.out === undefined ? { parent: LOG_FOLDER } : { path: flags.out };
        const onMessage = createReporter();
        const outcome = await interruptible(file, (signal) =>
          sweepFileKeeping(
            {
              file,
              ...overridesOf(flags),
              out,
              trials,
              shard,
              jobs,
              fresh,
              acceptChanges,
              fallback: 'algorithms',
              statesCost: true,
            },
            outcomeOf,
            {
              onMessage,
              signal,
            },
          ).catch((error: unknown) => Promise.reject(withWayOn(error, flags.out))),
        );

        const { missing, failed } = await printSweep(outcome, flags.json === true);
        if (failed > 0) tell('The same command runs failed trials again.');
        if (outcome.error) tell(`error: ${outcome.error}`);
        if (outcome.stopped) tell('Interrupted. The same command goes on from here.');
        else if (shard && missing > 0 && !outcome.error)
          tell(
            `This shard is done. The table lacks ${countOf(missing, 'trial')} of other shards; see pbil merge.`,
          );
        process.exitCode = outcome.stopped
          ? EXIT.interrupted
          : outcome.error || failed > 0
            ? EXIT.code
            : EXIT.ok;
      },
    );
}

/** Adds to a refusal the flag that leads on from it. */
function withWayOn(error: unknown, out?: string): unknown {
  if (!(error instanceof FailureError) || !error.failure.obstacle) return error;
  const { failure } = error;
  const way =
    failure.obstacle === 'edited'
      ? 'Its stored strings score the same, so --accept-changes goes on with it.'
      : `To start a new sweep, ${out === undefined ? 'add --fresh' : 'give --out another folder'}.`;
  return new FailureError({ ...failure, message: `${failure.message}\n  ${way}` });
}

function parseShard(text: string): SweepRequest['shard'] {
  const match = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text);
  if (!match) throw new UsageError(`--shard must be like 0/4, not '${text}'.`);
  return { index: Number(match[1]), count: Number(match[2]) };
}

function createReporter(): (message: SweepMessage<TrialOutcome>) => void {
  let lineAt = performance.now();
  return (message) => {
    if (message.type === 'output') relay(message.text);
    if (message.type === 'planned' && message.passedOver) {
      const { folder, reason, scoresTheSame } = message.passedOver;
      const way = scoresTheSame
        ? ' Its stored strings score the same, so --accept-changes goes on with it instead.'
        : '';
      tell(`note: This is a new sweep. ${displayPath(folder)} is not reused, since ${reason}.${way}`);
    }
    if (message.type === 'cost')
      tell(
        `The file exports no sweep, so this compares every algorithm that applies.\n${describeCost(message)}. --trials and --max-evaluations change that.`,
      );
    if (message.type !== 'progress') return;
    const { done, total, secondsLeft } = message;
    const text = `${formatCount(done)}/${formatCount(total)} trials${secondsLeft === null ? '' : `, about ${formatRoughly(secondsLeft)} left`}`;
    showStatus(
      `${'█'.repeat(Math.floor((BAR_WIDTH * done) / Math.max(1, total))).padEnd(BAR_WIDTH, '░')} ${text}`,
    );
    if (process.stderr.isTTY || performance.now() - lineAt < LINE_MILLISECONDS) return;
    lineAt = performance.now();
    tell(text);
  };
}
