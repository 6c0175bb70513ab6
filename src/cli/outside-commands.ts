import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import { describeInFull, describeProgress, solutionAsJson } from '../format/outside.js';
import { resultOf } from '../format/result.js';
import { countOf } from '../format/wording.js';
import { askLog, tellLog } from '../node/run/outside.js';
import { OPTION_NAMES } from '../algorithms/options.js';
import type { Told } from '../records/events.js';
import { parseScore } from '../search/outside/scores.js';
import { quote, UsageError } from '../space/usage-error.js';
import { addOptionFlags, addShapeFlags, overridesOf, readNumber } from './flags.js';
import { interruptible } from './interruptible.js';
import { columns, print, printJson, relay, tell } from './terminal.js';

/** They govern calls of `fitness`, of which there are none. */
const CALL_OPTIONS = ['maxSeconds', 'maxStall', 'workers', 'concurrency', 'onFailure', 'evaluationTimeout'];

export function addAskCommand(program: Command): void {
  const command = program
    .command('ask')
    .description('Hand out solutions, whose scores pbil tell takes later')
    .argument('<file>', 'the problem, which needs no fitness')
    .requiredOption('--log <path>', 'The log to start, or to go on with')
    .option('--count <number>', 'How many solutions (default: 1)', (text) => readNumber(text) ?? text)
    .option(
      '--history <csv or log>',
      'Learn from solutions that have been scored already; read when the log begins',
    )
    .option('--json', 'Print the solutions as one JSON object');
  const names = OPTION_NAMES.filter((name) => !CALL_OPTIONS.includes(name));
  addShapeFlags(addOptionFlags(command, names)).action(
    async (file: string, flags: { log: string; count?: number; history?: string; json?: boolean }) => {
      const { log, count, history } = flags;
      if (log === '') throw new UsageError('--log needs a path.');
      const { solutions, shortfall, state } = await interruptible(file, (signal) =>
        askLog(
          { file, log, count, history, ...overridesOf(flags) },
          { signal, onOutput: ({ text }) => relay(text) },
        ),
      );
      const { start } = state;
      if (flags.json)
        printJson({ solutions: solutions.map((solution) => solutionAsJson(start, solution)), shortfall });
      else if (solutions.length > 0)
        print(columns(solutions.map(({ id, bits }) => [String(id), describeInFull(start, bits)])));
      if (shortfall) tell(`note: ${shortfall}`);
    },
  );
}

export function addTellCommand(program: Command): void {
  program
    .command('tell')
    .description('Record the scores of solutions from pbil ask')
    .argument('<log>', 'the log file')
    .argument(
      '<scores...>',
      'each as ID=SCORE: a number, failed, or JSON; - reads one a line from standard input',
    )
    .option('--correct', 'Replace scores that were told before')
    .option('--json', 'Print the result so far as one JSON object')
    .action(
      async (log: string, words: string[], { correct, json }: { correct?: boolean; json?: boolean }) => {
        const given = words.join() === '-' ? (await readAll(process.stdin)).split('\n') : words;
        const scores = given.filter((word) => word.trim() !== '').map(readScore);
        const state = await tellLog({ log, scores, correct }).catch((error: unknown) => {
          if (error instanceof UsageError && error.subject === 'correct')
            error.message += ' To replace it, add --correct.';
          throw error;
        });
        if (json) printJson(resultOf(state));
        else
          print(
            `${correct ? 'Corrected' : 'Recorded'} ${countOf(scores.length, 'score')}. ${describeProgress(state)}`,
          );
      },
    );
}

function readScore(word: string): [id: string, score: Told] {
  const [, id, score] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
  if (id === undefined)
    throw new UsageError(`Write each score as ID=SCORE, such as 3=0.75, not ${quote(word)}.`);
  return [id.trim(), parseScore(score)];
}
