import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { OptionName } from '../../algorithms/options.js';
import { describeShortfall } from '../../format/outside.js';
import { LOG_FORMAT, type StartEvent, type Told } from '../../records/events.js';
import { type AskedSolution, createOutside, type Outside } from '../../records/outside.js';
import type { RunState } from '../../records/state.js';
import { withDerived } from '../../search/outside/derive.js';
import { checkCount, checkScores } from '../../search/outside/scores.js';
import { UsageError } from '../../space/usage-error.js';
import { compile } from '../compile/compile.js';
import { FailureError, savedCodeOf } from '../compile/program.js';
import type { RoundRequest } from '../messages/outside.js';
import type { FitnessSource, OutputMessage } from '../messages/run.js';
import type { ProblemSummary, Tasks } from '../process/job-protocol.js';
import { Job } from '../process/job.js';
import { VERSION } from '../system/installation.js';
import { withSecrets } from '../system/secrets.js';
import { type Extension, extendLog, outsideStartOf } from './outside-log.js';

/** Past this many characters of drawings and descriptions, a log takes more only on request. */
const PORTRAIT_CHARACTERS = 2_000_000;
/** The number of scores grows by this factor between two frames. */
const FRAME_SPACING = 1.04;
/** What the solutions and the scores of a log mean. */
const SHAPE = ['variables', 'bits', 'objectives', 'goal', 'noisy', 'target', 'start'] as const;

export interface AskRequest extends Omit<
  FitnessSource,
  'start' | 'startAsIn' | 'problem' | 'loggedHistory' | 'continueFrom'
> {
  log: string;
  /** 1 by default. */
  count?: number;
  /** Has the solutions drawn and described, however large the log is. */
  portraits?: boolean;
}

export interface AskResult {
  solutions: AskedSolution[];
  /** Why there are fewer than were asked for. */
  shortfall?: string;
  state: RunState;
  /** Absolute. */
  log: string;
}

export interface TellRequest {
  log: string;
  scores: Iterable<readonly [id: number | string, score: Told]>;
  /** The scores take the place of earlier ones. */
  correct?: boolean;
}

type Report = Tasks['ask']['report'];

/** Adds solutions to a log, which it starts if there is none. Rejects with a `FailureError` where the file is at fault. */
export async function askLog(
  request: AskRequest,
  { onOutput, signal }: { onOutput?(message: OutputMessage): void; signal?: AbortSignal } = {},
): Promise<AskResult> {
  const { count = 1, history: given } = request;
  const log = resolve(request.log);
  checkCount(count);
  signal?.throwIfAborted();
  const logged = await outsideStartOf(log);
  const program = compile(request);
  let onReport: (report: Report) => void;
  const job = new Job(
    request,
    program,
    { kind: 'ask', input: { logged, history: typeof given === 'string' ? resolve(given) : given } },
    { report: (report) => onReport(report), output: (message) => onOutput?.(message) },
  );
  const next = <Type extends Report['type']>(): Promise<Extract<Report, { type: Type }>> =>
    new Promise((settle, reject) => {
      onReport = settle as typeof onReport;
      void job.done.then(({ failure = { kind: 'code', message: 'It was stopped.' } }) =>
        reject(signal?.aborted ? signal.reason : new FailureError(failure)),
      );
    });
  const stop = (): void => job.stop();
  signal?.addEventListener('abort', stop);

  try {
    const { problem, history } = await next<'ready'>();
    const start: StartEvent = {
      type: 'start',
      format: LOG_FORMAT,
      version: VERSION,
      startedAt: new Date().toISOString(),
      outside: true,
      ...problem,
      seed: problem.options.seed,
      ...savedCodeOf(await program, dirname(log)),
    };
    if (!logged) checkCount(count, 0, start.bits);
    let before = 0;
    const extend: Extension = async (state) => {
      const { outside = createOutside(), frames } = state;
      // Only a log that is about to be begun has this very record.
      const first = state.start === start && history ? [history] : [];
      if (given !== undefined && state.start !== start && !state.history)
        throw new UsageError(`${log} began without a history, and only a new log can take one.`, 'history');
      const maxEvaluations = budgetOf(state.start, problem, request, log);
      before = outside.solutions.length;
      const wanted = Math.min(count, maxEvaluations - before);
      const isMet = state.start.target !== undefined && withDerived(state).end?.stopReason === 'target';
      if (wanted <= 0 || isMet || outside.ending?.reason === 'exhausted') return [];
      checkCount(wanted, before, start.bits);
      const lastFrame = frames.at(-1)?.evaluations ?? -1;
      const round: RoundRequest = {
        start: state.start,
        history: first[0] ?? state.history,
        outside,
        wanted,
        maxEvaluations,
        portraits: request.portraits === true || portraitCharacters(outside) < PORTRAIT_CHARACTERS,
        hasFrame: outside.scored.length > FRAME_SPACING * lastFrame,
      };
      job.post(round);
      const { asked, frame } = await next<'round'>();
      return [...first, ...(frame ? [frame] : []), asked];
    };
    const state = await extendLog(log, extend, { start, signal });
    const solutions = state.outside?.solutions.slice(before) ?? [];
    return {
      solutions,
      ...(solutions.length < count && { shortfall: describeShortfall(state) }),
      state,
      log,
    };
  } finally {
    signal?.removeEventListener('abort', stop);
    job.stop();
    // Wakes a worker that waits for a round.
    job.post(null);
    await job.done;
  }
}

/** Records scores, all or none. It runs no code of the user's. */
export async function tellLog({ log, scores, correct }: TellRequest): Promise<RunState> {
  const path = resolve(log);
  if (!(await outsideStartOf(path))) throw new UsageError(`There is no log at ${path}. Ask first.`);
  return extendLog(path, async ({ start, outside = createOutside() }) => {
    const told = checkScores(outside, start.objectives, scores, correct);
    return told.scores.length > 0 ? [{ type: 'told', ...told }] : [];
  });
}

function portraitCharacters({ solutions }: Outside): number {
  return solutions.reduce((sum, { svg = '', description = '' }) => sum + svg.length + description.length, 0);
}

/** The budget from now on. Nothing else that the log began with may have changed. */
function budgetOf(
  logged: StartEvent,
  now: ProblemSummary,
  { options = {} }: AskRequest,
  log: string,
): number {
  const same = (a: unknown, b: unknown): boolean => isDeepStrictEqual(withSecrets(a), withSecrets(b));
  const [was = {}, is = {}] = [logged.fileOptions, now.fileOptions];
  const isEdited = (name: string): boolean => !same(was[name], is[name]);
  const names = Object.keys({ ...was, ...is, ...options }) as OptionName[];
  const option = names.find(
    (name) =>
      name !== 'maxEvaluations' &&
      (options[name] !== undefined || isEdited(name)) &&
      !same(logged.options[name], now.options[name]),
  );
  const member = SHAPE.find((name) => !same(logged[name] || undefined, now[name] || undefined));
  if (member ?? option) {
    const what = member ? `its ${member === 'objectives' ? 'goal' : member}` : `the option ${option}`;
    throw new FailureError({
      kind: 'usage',
      obstacle: 'changed',
      message: `The problem is no longer the one that ${log} began with: ${what} changed. Change that back, or ask with a new log and give this one as its history. Scores can still be told.`,
    });
  }
  return options.maxEvaluations !== undefined || isEdited('maxEvaluations')
    ? now.options.maxEvaluations
    : logged.options.maxEvaluations;
}
