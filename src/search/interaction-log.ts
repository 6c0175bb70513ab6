import type { Interactions } from '../algorithms/model.js';
import type { InteractionsEvent } from '../records/events.js';
import { betweenUnits, linkageOf } from '../records/linkage.js';
import { unitsOf } from '../space/units.js';

/** The run or the number of pairs must grow by this factor between two records. Inferred links never stop changing. */
const SPACING = 2;

type Shape = Parameters<typeof unitsOf>[0];

/** Picks the interactions that are logged, so that their records grow with the logarithm of the run. */
export class InteractionLog {
  private loggedAt = 0;
  private mostPairs = 0;
  private loggedKind = '';
  /** A resumed run has other objects, so it knows what was logged by this. */
  private loggedDigest = '';
  #seen?: Interactions;
  readonly #problem: Shape;

  constructor(problem: Shape) {
    this.#problem = problem;
  }

  take(
    interactions: Interactions | undefined,
    evaluations: number,
    atEnd: boolean,
  ): InteractionsEvent | undefined {
    if (!interactions || interactions === this.#seen) return undefined;
    const { pairs, measured, isWhole, idle, correlated } = interactions;
    if (pairs.length === 0 && !isWhole && this.loggedAt === 0) return undefined;
    const kind = [measured, isWhole, correlated].join();
    const isDue = evaluations >= SPACING * this.loggedAt || pairs.length > SPACING * this.mostPairs;
    if (!atEnd && kind === this.loggedKind && !isDue) return undefined;
    this.#seen = interactions;
    const weighted = pairs.reduce((sum, [i, j, strength]) => sum + Math.sqrt(2 + i + j * j) * strength, 0);
    const digest = [kind, pairs.length, idle?.length, weighted].join();
    if (digest === this.loggedDigest) return undefined;
    [this.loggedAt, this.loggedKind, this.loggedDigest] = [evaluations, kind, digest];
    this.mostPairs = Math.max(this.mostPairs, pairs.length);
    return {
      type: 'interactions',
      evaluations,
      ...linkageOf(betweenUnits(interactions, unitsOf(this.#problem))),
    };
  }
}
