// What a run knows before its first evaluation: the solutions of `start`, and the scores of `history`.
import { dirname, resolve } from 'node:path';
import { checkHistory } from '../../problem/history.js';
import type { CheckedProblem } from '../../problem/problem.js';
import { checkStart, isBitText } from '../../problem/start.js';
import { givenScores } from '../../records/history.js';
import { applyEvent, initialState, type RunState } from '../../records/state.js';
import type { Inputs } from '../../records/sweep.js';
import { without } from '../../records/without.js';
import { findMismatch } from '../../search/rescore.js';
import { roomInHistory } from '../../space/limits.js';
import { historyFromLog } from '../history/from-log.js';
import { historyOf, readHistory } from '../history/read-history.js';
import type { InputWatch } from '../load/input-watch.js';
import { readLogEvents } from '../log/reader.js';
import { readSidecar } from '../log/sidecar.js';
import { startFromLog } from '../log/start-from-log.js';
import { differing, newlyRead } from '../system/inputs.js';
import type { TaskContext } from '../worker/context.js';

/** As a share of an ordinary score. */
const REFIT_ERROR = 1e-10;

type Context = Pick<TaskContext<'run'>, 'input' | 'program' | 'overrides'>;
type Known = Pick<CheckedProblem, 'history' | 'historyOrigin'> & { start: string[] };

/** A resumed run keeps its own, and a request's take the place of the file's. */
export async function knownTo(context: Context, problem: CheckedProblem, inputs: InputWatch): Promise<Known> {
  const { continueFrom, startAsIn } = context.input;
  const given = await inputs.ignoring(() => historyFor(context, problem));
  const earlier = continueFrom ?? startAsIn;
  const state = earlier === undefined ? undefined : await runOfSameProblem(earlier, context, problem, inputs);
  if (earlier === undefined || !state || !(continueFrom || state.history?.requested))
    return { ...given, start: await inputs.ignoring(() => startFor(context, problem)) };

  const { history, historyOrigin } = historyOf(
    historyFromLog(state, problem, continueFrom ? undefined : 'given'),
    earlier,
  );
  // The file's own table may have grown since.
  const logged = new Set(history.map(({ bits }) => bits));
  const added = given.history?.filter(({ bits }) => !logged.has(bits)) ?? [];
  return {
    start: continueFrom ? [] : (state.start.start ?? []),
    history: [...added, ...history].slice(-roomInHistory(problem.bits)),
    historyOrigin: { ...historyOrigin, ...(startAsIn && { from: state.history?.from }), requested: true },
  };
}

async function startFor({ input }: Context, problem: CheckedProblem): Promise<string[]> {
  const { resuming, startAsIn, continueFrom, start = continueFrom } = input;
  if (resuming) return resuming.logged.start ?? [];
  if (startAsIn !== undefined) return startFromLog(startAsIn, problem, 'start');
  if (typeof start === 'string' && !isBitText(start)) return startFromLog(start, problem);
  return start === undefined ? (problem.start ?? []) : checkStart(start, problem);
}

export async function historyFor(
  {
    input,
    program,
  }: Pick<Context, 'program'> & { input: Pick<Context['input'], 'history' | 'loggedHistory'> },
  problem: CheckedProblem,
): Promise<Omit<Known, 'start'>> {
  const { history, loggedHistory } = input;
  if (loggedHistory === null) return { history: [] };
  if (loggedHistory) {
    const historyOrigin = without(loggedHistory, ['type', 'taken', 'violations', 'scores', 'strings']);
    return { history: givenScores({ start: problem, history: loggedHistory }), historyOrigin };
  }
  if (history === undefined) {
    const { historyFile } = problem;
    return historyFile === undefined
      ? { history: problem.history }
      : readHistory(resolve(dirname(program.file), historyFile), problem);
  }
  const read = typeof history === 'string' ? await readHistory(history, problem) : undefined;
  return {
    history: read?.history ?? checkHistory(history, problem),
    historyOrigin: { ...read?.historyOrigin, requested: true },
  };
}

/** The logged run, if its scores still hold: its code and inputs are unchanged, and its answer scores as it did. */
async function runOfSameProblem(
  path: string,
  { program, overrides, input }: Context,
  problem: CheckedProblem,
  inputs: InputWatch,
): Promise<RunState | undefined> {
  const { state, read } = await inputs.ignoring(() => readWithInputs(path));
  const { start, best } = state;
  if (input.startAsIn && !state.history?.requested) return undefined;
  if (start.fingerprint !== program.fingerprint || start.problem !== overrides.problem) return undefined;
  if (start.bits !== problem.bits && !problem.variables) return undefined;
  if ([...differing(read, inputs.current(read)), ...newlyRead(read, inputs.all)].length > 0) return undefined;
  const [answer] = best && !best.given ? historyFromLog({ ...initialState(start), best }, problem).rows : [];
  const stored = best && answer ? [{ ...best, bits: answer.bits }] : [];
  // A real of 0.2.0 has moved to the nearest value of a finer grid.
  const scale = Math.abs(state.improvements.values.find(Number.isFinite) ?? 0);
  const jitter = Math.max(state.latest?.jitter ?? 0, start.bits === problem.bits ? 0 : REFIT_ERROR * scale);
  const hasChanged = await findMismatch(problem, stored, jitter).catch(() => true);
  return hasChanged ? undefined : state;
}

async function readWithInputs(path: string): Promise<{ state: RunState; read: Inputs }> {
  let state!: RunState;
  let read: Inputs | undefined;
  await readLogEvents(path, (event) => {
    if (event.type === 'start') state = initialState(event);
    else applyEvent(state, event);
    if (event.type === 'checkpoint') read = event.inputs;
  });
  const checkpoint = state.end ? undefined : await readSidecar(path, state.start);
  if (checkpoint) applyEvent(state, checkpoint);
  return { state, read: checkpoint?.inputs ?? read ?? state.start.inputs ?? {} };
}
