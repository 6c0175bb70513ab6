// `onFailure` and `evaluationTimeout`, around the calls of one thread.
import type { Options } from '../algorithms/options.js';
import { cut } from '../space/cut.js';
import { BadValueError, NotANumberError, quote } from '../space/usage-error.js';
import type { Evaluate, Outcome } from './outcome.js';
import { programs, type TimedCall } from './programs.js';

export type FailurePolicy = Pick<Options, 'onFailure' | 'evaluationTimeout'>;

const MAX_CAUSE = 500;

export class TimeoutError extends Error {
  constructor(seconds: number, hint?: string) {
    super(`The call did not return within the evaluationTimeout of ${seconds} s.${hint ? ` ${hint}` : ''}`);
  }
}

/** A missing `return` or a missing command is a mistake in the code, whatever the input. */
export function isSkippable(error: unknown): boolean {
  if (error instanceof BadValueError) return error instanceof NotANumberError;
  // By name, since the user's code may import another copy of the library.
  return (error as Error | undefined)?.name !== 'UsageError';
}

/** The outcome of a call that failed with `error`. Throws it if it cannot be skipped. */
export function skip(error: unknown): Outcome {
  if (!isSkippable(error)) throw error;
  return { violation: Infinity, failure: cut(causeOf(error), MAX_CAUSE) };
}

function causeOf(error: unknown): string {
  if (error instanceof NotANumberError) return `${error.finding}.`;
  const { name = 'Error', message } = Object(error) as Partial<Error>;
  if (typeof message !== 'string') return `The code threw ${quote(error)}.`;
  return name === 'Error' ? message || name : `${name}: ${message}`;
}

/** With neither option it is `evaluate` itself. `onLinger` is told of a call that was given up but may still be running. */
export function guarded(
  evaluate: Evaluate,
  { onFailure, evaluationTimeout }: FailurePolicy,
  onLinger?: () => void,
): Evaluate {
  const limited = timed(evaluate, evaluationTimeout, onLinger);
  if (onFailure !== 'skip') return limited;
  return (population, index, evaluation) => {
    try {
      const outcome = limited(population, index, evaluation);
      return outcome instanceof Promise ? outcome.catch(skip) : outcome;
    } catch (error) {
      return skip(error);
    }
  };
}

/** With no `seconds` it is `work` itself. */
export function timed<Given extends unknown[], Result>(
  work: (...given: Given) => Result | Promise<Result>,
  seconds?: number,
  onLinger?: () => void,
): typeof work {
  if (seconds === undefined) return work;
  const interruptibly = createInterrupter(seconds);
  return (...given) => {
    const deadline = performance.now() + 1000 * seconds;
    const call: TimedCall = { enders: new Set() };
    const start = (): Result | Promise<Result> => interruptibly(() => work(...given));
    const { calls } = programs();
    const outcome = calls ? calls.run(call, start) : start();
    if (!(outcome instanceof Promise)) {
      if (performance.now() > deadline) throw new TimeoutError(seconds);
      return outcome;
    }
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        if (call.enders.size === 0) onLinger?.();
        const [hint] = [...call.enders].map((end) => end());
        reject(new TimeoutError(seconds, hint));
      }, deadline - performance.now());
      outcome
        // A call that kept the thread busy returns before its timer can fire.
        .then(
          (value) => (performance.now() > deadline ? reject(new TimeoutError(seconds)) : resolve(value)),
          reject,
        )
        .finally(() => clearTimeout(timer));
    });
  };
}

interface Vm {
  createContext<T>(globals: T): T;
  Script: new (code: string) => {
    runInContext(context: object, options: { timeout: number; displayErrors: boolean }): unknown;
  };
}

/** Breaks off synchronous work that takes too long. That takes Node's `vm`; in a browser the work runs to its end. */
function createInterrupter(seconds: number): <T>(work: () => T) => T {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  const vm = process?.getBuiltinModule?.('node:vm') as Vm | undefined;
  if (!vm) return (work) => work();
  const context = vm.createContext<{ work?: () => unknown }>({});
  const script = new vm.Script('work()');
  return <T>(work: () => T): T => {
    context.work = work;
    try {
      return script.runInContext(context, { timeout: Math.ceil(1000 * seconds), displayErrors: false }) as T;
    } catch (error) {
      const timedOut = (error as { code?: string } | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      throw timedOut ? new TimeoutError(seconds) : error;
    }
  };
}
