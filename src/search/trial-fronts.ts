// What a sweep's trial keeps of its front. The scale is known only when all trials are in, so it keeps points and no figure.
import { thinEvenly } from '../algorithms/archive/thinning.js';
import type { Trial } from '../records/sweep.js';
import { flipped, type Point } from '../space/objectives.js';
import type { Search } from './search.js';

/** An earlier front, which serves only the curves, is thinned to this many points. */
const EARLIER_FRONT_SIZE = 100;
const GROWTH = 1.5;

/** Notes a search's front at counts of evaluations that are the same for all trials. */
export class EarlierFronts {
  readonly fronts: NonNullable<Trial['earlierFronts']> = [];
  /** The search should pause here for `look`. */
  nextEvaluation: number;
  private version?: number;

  constructor(private readonly search: Search) {
    this.nextEvaluation = search.frontAnswer ? 1 : Infinity;
  }

  look(): void {
    const { search } = this;
    const { evaluations } = search.tally;
    if (evaluations < this.nextEvaluation || search.stopReason) return;
    while (this.nextEvaluation <= evaluations) this.nextEvaluation = Math.ceil(GROWTH * this.nextEvaluation);
    if (this.version === search.frontAnswer?.version) return;
    this.version = search.frontAnswer?.version;
    const points = inUnits(search, thinEvenly(distinctMembers(search), EARLIER_FRONT_SIZE));
    if (points.length > 0) this.fronts.push({ evaluations, points });
  }
}

/** Undefined with one objective, or with nothing feasible. */
export function lastFrontOf(search: Search): Trial['front'] {
  const members = distinctMembers(search);
  if (members.length === 0) return undefined;
  return {
    evaluations: Math.max(...members.map(({ evaluation }) => evaluation)),
    points: inUnits(search, members),
  };
}

/** Of members that tie, which lie side by side, the first stands for all. */
function distinctMembers({ frontAnswer }: Search): { costs: Point; evaluation: number }[] {
  return (frontAnswer?.shown.members ?? []).filter(
    ({ costs }, index, all) => index === 0 || costs.some((cost, k) => cost !== all[index - 1].costs[k]),
  );
}

function inUnits({ problem }: Search, members: { costs: Point }[]): number[][] {
  return members.map(({ costs }) => flipped(problem.objectives ?? [], costs));
}
