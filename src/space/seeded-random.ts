// `Math.random` for the user's code. Each evaluation has a stream of its own, so neither threads nor resuming change it.
import { Random } from './random.js';

/** Whether any call of a run has drawn a random number. Such a run proves nothing. */
export interface Draws {
  happened: boolean;
}

/** The numbers of one evaluation. They are set up at the first draw, since most functions draw none. */
export class CallStream {
  private readonly random = new Random(0);
  private seededFor = 0;

  constructor(
    private readonly seed: number,
    public evaluation = 0,
    private readonly draws: Draws = { happened: false },
  ) {}

  begin(evaluation: number): void {
    this.evaluation = evaluation;
    if (streams.current !== this) streams.current = this;
  }

  uniform(): number {
    this.draws.happened = true;
    // Negative streams are the user's; the others belong to the algorithms.
    if (this.seededFor !== this.evaluation)
      this.random.reseed(this.seed, -(this.seededFor = this.evaluation));
    return this.random.uniform();
  }
}

/** Tells calls that are in flight together apart, across `await`. Node's AsyncLocalStorage is one. */
export interface CallScope {
  run<T>(stream: CallStream, call: () => T): T;
  getStore(): CallStream | undefined;
}

export const streams: { current: Pick<Random, 'uniform'>; scope?: CallScope } = {
  current: new CallStream(0),
};

export function seededRandom(): number {
  return (streams.scope?.getStore() ?? streams.current).uniform();
}

/** A program that calls the library gets its own `Math.random` back as soon as `work` returns or waits. */
export function withSeededRandom<T>(work: () => T): T {
  const { random } = Math;
  Reflect.set(Math, 'random', seededRandom);
  try {
    return work();
  } finally {
    Reflect.set(Math, 'random', random);
  }
}

const watchers = new Set<Draws>();
let ownRandom = Math.random;

/** After an `await`, a call in the library has the program's own `Math.random`. This notes any draw until `call` settles. */
export async function watchingDraws<T>(draws: Draws, call: Promise<T>): Promise<T> {
  if (Math.random === seededRandom) return call;
  if (watchers.size === 0) {
    ownRandom = Math.random;
    Math.random = () => (watchers.forEach((each) => (each.happened = true)), ownRandom());
  }
  watchers.add(draws);
  try {
    return await call;
  } finally {
    watchers.delete(draws);
    if (watchers.size === 0) Math.random = ownRandom;
  }
}

/** `work` draws the numbers of that evaluation. */
export function withStreamOf<T>(seed: number, evaluation: number, draws: Draws, work: () => T): T {
  const stream = (streams.current = new CallStream(seed, evaluation, draws));
  return withSeededRandom(() => (streams.scope ? streams.scope.run(stream, work) : work()));
}

/** Loading always draws the same numbers, so a file that builds its instance at random is one problem. */
export function startLoadingStream(draws: Draws): void {
  streams.current = new CallStream(0, 0, draws);
}

/** `work` always gets the same numbers, and takes none from an evaluation. Its draws do not count as the run's. */
export function withOwnStream<T>(work: () => T): T {
  const { current, scope } = streams;
  const stream = (streams.current = new CallStream(0, 1));
  try {
    return withSeededRandom(() => (scope ? scope.run(stream, work) : work()));
  } finally {
    streams.current = current;
  }
}
