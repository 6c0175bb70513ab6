import { isBuiltIn } from '../../algorithms/options.js';
import { DEFAULT_BUDGET, resolveOptions } from '../../algorithms/resolve-options.js';
import { UserAlgorithm } from '../../algorithms/user/user-algorithm.js';
import { valueSpaceOf } from '../../algorithms/values/value-kernel.js';
import { callDescribe } from '../../evaluation/call-describe.js';
import { drawSolution } from '../../evaluation/draw-solution.js';
import { createEvaluator } from '../../evaluation/evaluator.js';
import { loggable } from '../../problem/check-variables.js';
import { withOverrides } from '../../problem/overrides.js';
import { type CheckedProblem, checkProblem } from '../../problem/problem.js';
import type { FrameEvent, Portrait } from '../../records/events.js';
import { summarizeModel } from '../../records/frame.js';
import { givenScores, packHistory } from '../../records/history.js';
import { withRulesChecked } from '../../search/given-scores.js';
import { Desk, type Proposing, type SavedDesk } from '../../search/outside/desk.js';
import { replayed } from '../../search/outside/replay.js';
import { populationOf } from '../../space/bits.js';
import { fittingHold } from '../../space/given.js';
import { Holding } from '../../space/holding.js';
import { loadProgram } from '../load/load.js';
import { sealState, unsealState } from '../log/sealed-state.js';
import type { RoundReport, RoundRequest } from '../messages/outside.js';
import { withSecrets } from '../system/secrets.js';
import type { TaskContext } from '../worker/context.js';
import { historyFor } from './known-solutions.js';

/** The search is saved in the log once playing its rounds again takes this long, and a millisecond more for each 500 bytes of the last save. */
const REPLAY = { milliseconds: 200, bytesEach: 500 };

/** Describes the problem, and then makes one round for its log. */
export async function askTask(context: TaskContext<'ask'>): Promise<void> {
  const { report } = context;
  const { members } = await (await loadProgram(context.program)).load();
  const { logged } = context.input;
  // What the first ask gave in place of the file's own need not be given again.
  const {
    goal: given = members.goal ? undefined : logged?.goal,
    bits: size = members.bits ? undefined : logged?.bits,
  } = context.overrides;
  const overridden = withOverrides(members, { ...context.overrides, goal: given, bits: size });
  const problem = checkProblem({ ...overridden, fitness: () => 0, batchFitness: undefined });
  const options = resolveOptions(problem.options, problem);
  const { bits, goal, objectives, target, labels, variables, noisy, start = [] } = problem;
  const fileOptions = Object.entries(Object(members.options)).map(([name, value]) => [
    name,
    JSON.stringify(value) ?? '',
  ]);
  const summary = { bits, goal, objectives, target, labels: variables ? undefined : labels, noisy, options };
  const algorithm = isBuiltIn(options.algorithm) ? undefined : new UserAlgorithm(problem, options, false);
  // A log keeps the history that it began with.
  const { history, historyOrigin } = logged ? {} : await historyFor(context, problem);
  const rows = (await withRulesChecked({ ...problem, history }, options.seed)) ?? [];
  const taken = fittingHold(rows, Holding.of(problem, options.hold)).length;
  report({
    type: 'ready',
    history:
      rows.length > 0 ? { type: 'history', ...historyOrigin, taken, ...packHistory(rows, bits) } : undefined,
    problem: {
      ...summary,
      variables: variables && loggable(variables),
      fileOptions: Object.fromEntries(fileOptions),
      start: start.length > 0 ? start : undefined,
      shares: algorithm?.showsShares || undefined,
    },
  });
  const request = await context.nextRequest();
  if (request) report(await makeRound(context, problem, request));
}

async function makeRound(
  context: TaskContext<'ask'>,
  problem: CheckedProblem,
  { start, history, outside, wanted, maxEvaluations, portraits, hasFrame }: RoundRequest,
): Promise<RoundReport> {
  const options = { ...withSecrets(start.options), maxEvaluations };
  const known = { start: start.start, history: givenScores({ start, history }) };
  const create = (): Desk =>
    new Desk({ ...problem, ...known }, options, outside, maxEvaluations !== DEFAULT_BUDGET);
  const screen = problem.violation && createEvaluator({ ...problem, objectives: undefined }, options.seed);
  const finish = async <Result>(proposing: Proposing<Result>): Promise<Result> => {
    let step = proposing.next();
    while (!step.done) {
      const string = screen && populationOf([step.value], problem.bits);
      context.currentInput = () => string?.bytes;
      const screened = string && (await screen(string, 0));
      context.currentInput = undefined;
      step = proposing.next(screened);
    }
    return step.value;
  };

  const { saved, corrected = Infinity, rounds, solutions, scored } = outside;
  const isStale = corrected <= (rounds.at(-1)?.told ?? 0) || maxEvaluations !== start.options.maxEvaluations;
  const began = performance.now();
  const kept = isStale
    ? undefined
    : await finish(
        replayed(create, outside, saved && { ...saved, read: () => unsealState(saved.state) as SavedDesk }),
      );
  const replay = performance.now() - began;
  const desk = kept ?? create();
  if (!kept) desk.skipTo(rounds.length);
  const { strings, ...round } = await finish(desk.propose(wanted, !kept));

  const isWorthSaving = replay > REPLAY.milliseconds + (saved?.state.length ?? 0) / REPLAY.bytesEach;
  const population = populationOf(strings, problem.bits);
  const size = Math.ceil(problem.bits / 8);
  const packed = new Uint8Array(strings.length * size);
  const drawn: Portrait[] = [];
  for (let j = 0; j < strings.length; j++) {
    population.pack(j * problem.bits, problem.bits, packed.subarray(j * size));
    context.currentInput = () => population.at(j);
    if (portraits && (problem.draw ?? problem.describe))
      drawn.push(await portraitOf(problem, population.at(j)));
  }
  context.currentInput = undefined;
  const frame: FrameEvent | false = hasFrame && {
    type: 'frame',
    evaluations: scored.length,
    generations: rounds.length,
    seconds: 0,
    best: null,
    mean: null,
    tiedGenerations: 0,
    ...summarizeModel(desk.algorithm.model(), valueSpaceOf(problem.variables)),
    // Its restarts are not independent where it is started afresh from known scores.
    reached: undefined,
  };
  return {
    type: 'round',
    asked: {
      type: 'asked',
      first: solutions.length + 1,
      ...round,
      ...(maxEvaluations !== start.options.maxEvaluations && { maxEvaluations }),
      ...(drawn.length > 0 && { portraits: drawn }),
      strings: packed,
      ...(isWorthSaving && !desk.algorithm.whyNotResumable && { state: sealState(desk.save()) }),
    },
    ...(frame && { frame }),
  };
}

async function portraitOf({ draw, describe }: CheckedProblem, string: Uint8Array): Promise<Portrait> {
  return {
    ...(draw && drawSolution(draw, string)),
    ...(describe && { description: await callDescribe(describe, string) }),
  };
}
