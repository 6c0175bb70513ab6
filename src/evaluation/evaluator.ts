import type { CheckedProblem } from '../problem/problem.js';
import { type Bits, BitsCopier } from '../space/bits.js';
import type { Objective } from '../space/objectives.js';
import { CallStream, type Draws, streams } from '../space/seeded-random.js';
import { isPromise, RuleReader, totalOf } from '../space/rules.js';
import { type FailurePolicy, guarded } from './failed-calls.js';
import type { CallResult, Evaluate } from './outcome.js';
import { createJointReader, readFitness, readObjectives } from './returned.js';

type Called = CallResult | Promise<CallResult>;

/** Each call of the user's functions gets a copy of its own. `keepsSlack` has a single violation give its amount too. */
export function createEvaluator(
  { fitness, violation, bits, variables, objectives }: CheckedProblem,
  seed = 0,
  draws?: Draws,
  keepsSlack = variables !== undefined || objectives !== undefined,
): Evaluate {
  const copier = new BitsCopier(bits);
  const stream = new CallStream(seed, 0, draws);
  const checked = objectives ? objectivesReader(objectives) : checkedScore;
  if (!violation) {
    const reader = createJointReader();
    return (population, index, evaluation = stream.evaluation + 1) => {
      stream.begin(evaluation);
      return checked(fitness(copier.next(population, index)), reader);
    };
  }

  const violationCopier = new BitsCopier(bits);
  const reader = new RuleReader('violation');
  const scoreByRules = (x: Bits, value: unknown): Called => {
    if (isPromise(value)) return Promise.resolve(value).then((settled) => scoreIfFeasible(x, settled));
    const amounts = reader.read(value);
    const total = totalOf(amounts);
    const { rules } = reader;
    if (total > 0) return { violation: total, amounts, rules };
    const withRules = (score: CallResult): CallResult =>
      typeof score === 'number' ? { fitness: score, amounts, rules } : { ...score, amounts, rules };
    const called = checked(fitness(x));
    return called instanceof Promise ? called.then(withRules) : withRules(called);
  };
  const scoreIfFeasible = (x: Bits, value: unknown): Called => {
    if (typeof value !== 'number' || keepsSlack) return scoreByRules(x, value);
    return reader.readNumber(value) > 0 ? { violation: value } : checked(fitness(x));
  };
  return (population, index, evaluation = stream.evaluation + 1) => {
    stream.begin(evaluation);
    const x = copier.next(population, index);
    return scoreIfFeasible(x, violation(violationCopier.next(population, index)));
  };
}

/** For calls that are in flight together: each keeps its own random numbers across `await`. */
export function createConcurrentEvaluator(
  problem: CheckedProblem,
  seed: number,
  draws: Draws,
  policy: FailurePolicy = {},
  onLinger?: () => void,
): Evaluate {
  const evaluate = guarded(createEvaluator(problem, seed, draws), policy, onLinger);
  return (population, index, evaluation) => {
    const call = (): Called => evaluate(population, index, evaluation);
    return streams.scope ? streams.scope.run(new CallStream(seed, evaluation, draws), call) : call();
  };
}

function objectivesReader(objectives: readonly Objective[]): typeof checkedScore {
  const read = (value: unknown, reader?: RuleReader): Called =>
    isPromise(value)
      ? Promise.resolve(value).then((settled) => read(settled, reader))
      : readObjectives(value, objectives, reader);
  return read;
}

function checkedScore(value: unknown, reader?: RuleReader): Called {
  return typeof value === 'number' && !Number.isNaN(value) ? value : awaited(value, reader);
}

function awaited(value: unknown, reader?: RuleReader): Called {
  if (!isPromise(value)) return readFitness(value, reader);
  return Promise.resolve(value).then((settled) => checkedScore(settled, reader));
}
