import type { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import type { Table } from '../../space/tables.js';
import type { Archive, Incumbent } from '../archive/archive.js';
import type { Interactions, Model } from '../model.js';
import type { Lesson, Scores } from '../ranking.js';

/** Strings in a generation: enough for ranks to carry a signal, and for `workers` to share. */
export const GENERATION_SIZE = 10;

/** What a method may know of its run. It changes none of it. */
export interface Run {
  readonly bits: number;
  readonly genes: number;
  /** Only where the variables are more than free bits. */
  readonly space?: SearchSpace;
  readonly tables: readonly Table[];
  readonly initial: number | readonly number[];
  /** The option, if the user gave it, and the size of a generation that follows from it. */
  readonly batchSize?: number;
  readonly size: number;
  /** How many strings may wait for their scores at once: a batch, and those asked `ahead`. */
  readonly width: number;
  readonly random: Random;
  readonly archive: Archive;
  /** The best solution since the last restart, which a local search starts from. */
  readonly start: Incumbent;
  readonly evaluations: number;
  readonly evaluationsLeft: number;
  /** Of the recent strings. */
  readonly infeasibleShare: number;
  /** Whether every solution so far has had the same score. */
  readonly isFlat: boolean;
  readonly isNoisy: boolean;
  /** Whether single comparisons are lost in the noise, so that the rest of the run averages over many. */
  readonly isAveraging: boolean;
}

/** All that is needed to come up with solutions that a run does not know. */
export type Ground = Pick<Run, 'bits' | 'size' | 'space' | 'random'> & { archive: Pick<Archive, 'cache'> };

/** One way of searching, in rounds. It knows of no other. Its fields are saved as an algorithm's are. */
export interface Method {
  /** What the log and the charts call it just now. */
  readonly phase: string;
  /** The strings last asked for. */
  readonly population: Population;
  /** Starts a round or goes on with one that was cut short. False if it has nothing to do. */
  begin(): boolean;
  ask(): Population;
  /** Returns whether the round is over. */
  tell(scores: Scores): boolean;
  /** After `ask`: gives what it needs to hear those scores later, as plain data, so that it can be asked again first. */
  setAside?(): unknown;
  /** In place of `tell`, for the generations that were set aside in this round, oldest first. */
  tellLate?(scores: Scores, population: Population, aside: unknown): boolean;
  /** Whether it cannot be asked again just now, before it has heard what it set aside. */
  readonly mustWait?: boolean;
  /** Whether it can, but would gain more by waiting. */
  readonly prefersToWait?: boolean;

  /** The share of the variables that it can search well, where that is not all. */
  readonly reach?: number;
  /** The evaluations, and the work, that it expects to need before it can pay. */
  readonly evaluationsNeeded?: number;
  readonly workNeeded?: number;
  /** Its own computing so far, counted in steps of about a nanosecond. */
  readonly work?: number;
  /** Whether it has evidence of its own that it will pay. */
  readonly isPromising?: boolean;
  /** Whether it has a model that has explained every value since it was fitted. */
  readonly explainsAll?: boolean;
  /** Whether its scores should come with the amount of each rule. */
  readonly readsAmounts?: boolean;
  readonly interactions?: Interactions;
  /** Under noise: the solution that is best by all that it has seen, where it has a model that says so. */
  answer?(): Uint8Array | undefined;
  /** Takes the scores of `history`, before it begins. Returns whether they are enough for a model, whatever its `reach`. */
  learn?(lesson: Lesson): boolean;
  /** Hears the generations of the other methods. */
  observe?(population: Population, scores: Scores, hasGained: boolean): void;
  /** Only for one that samples from a model. The picture of the others is the archive's shares. */
  model?(): Model;
}
