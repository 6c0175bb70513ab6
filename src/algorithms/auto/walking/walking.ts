import type { Population } from '../../../space/population.js';
import { power } from '../../../space/math.js';
import type { Random } from '../../../space/random.js';
import { SearchSpace } from '../../../space/search-space.js';
import type { Scores } from '../../ranking.js';
import { Lazy } from '../lazy.js';
import type { Progress } from '../progress.js';
import type { Strategy } from '../strategy.js';
import { Walk } from './walk.js';

/** The heat at the start and the end of a round. */
const HOT = 0.5;
const COLD = 0.015;
/** A round too short to try every neighbour this many times cannot mend many losses, so it is that much colder. */
const FULL_PASSES = 60;
const LEAST_WARMTH = 0.03;
/** A round starts this many times hotter, and has lost that boost after this share of its time. */
const BOOST = 2;
const BOOSTED_SHARE = 0.7;
/** The first round has this many evaluations a gene, and each later one is this many times as long. */
const FIRST_ROUND = 20;
const GROWTH = 1.5;
/** Learning over values comes first, for at most this share of the budget, this long a gene, and this many cells drawn. */
const LEARNING = { share: 0.02, generationsAGene: 3, cells: 1e5 };
/** On bits, it takes over at this share of infeasible strings, and hands back below the other. */
const INFEASIBLE = { takeOver: 0.1, handBack: 0.02 };
/** A survey takes an evaluation a gene, and at most this share of the budget. */
const SURVEY_SHARE = 0.25;

/** The local search for variables, and for bits where a constraint gets in the way: rounds of cooling, each from the best so far. */
export class Walking implements Strategy {
  readonly name = 'walking';
  readonly phase = 'walking';
  private began = 0;
  private length = 0;
  private warmth = 1;
  private rounds = 0;
  private gained = false;
  private surveyed = false;
  private readonly walk: Lazy<Walk>;
  readonly #progress: Progress;

  constructor(progress: Progress, random: Random) {
    const { space, bits, size } = (this.#progress = progress);
    this.walk = new Lazy(() => new Walk(space ?? SearchSpace.ofBits(bits), size, random), random);
  }

  get population(): Population {
    return this.walk.get().population;
  }

  claim({ name }: Strategy): boolean {
    const { space, infeasibleShare, now, cycleBegan, left } = this.#progress;
    if (name !== 'learning' && name !== 'climbing' && name !== 'annealing') return false;
    // Scouting has the first say.
    if (now === 1 && (this.#progress.isFlat || this.#progress.best.violation > 0)) return false;
    if (!space) return infeasibleShare > INFEASIBLE.takeOver;
    const { share, generationsAGene, cells } = LEARNING;
    return now - cycleBegan >= Math.min(share * left, generationsAGene * space.genes, cells / space.cells);
  }

  begin(): boolean {
    const { space, infeasibleShare, best, bestString, now, left, size } = this.#progress;
    if (!space && infeasibleShare < INFEASIBLE.handBack) return false;
    const walk = this.walk.get();
    const genes = walk.solution.genes.length;
    const length = (FIRST_ROUND * genes * power(GROWTH, this.rounds++)) / size;
    // What would be left after it is better spent on cooling more slowly than on a round that cannot finish.
    this.length = Math.max(1, 2 * length > left ? left : length);
    this.began = now;
    this.gained = false;
    walk.startAt(bestString, best.cost, best.violation);
    this.warmth = Math.max(
      LEAST_WARMTH,
      Math.min(1, (this.length * size) / walk.solution.space.neighboursOf(walk.solution.genes) / FULL_PASSES),
    );
    if (!this.surveyed && infeasibleShare > 0 && genes < SURVEY_SHARE * left * size) walk.survey();
    this.surveyed ||= infeasibleShare > 0;
    return true;
  }

  ask(): Population {
    return this.walk.get().ask();
  }

  /** After a round with no gain it starts afresh, unless a feasible solution would be hard to find again. */
  tell(scores: Scores): boolean {
    const { now, gained, infeasibleShare, left } = this.#progress;
    const share = (now - this.began) / this.length;
    const walk = this.walk.get();
    const { temperature } = walk;
    temperature.heat = this.warmth * HOT * power(COLD / HOT, Math.min(1, share));
    temperature.boost = power(BOOST, Math.max(0, 1 - share / BOOSTED_SHARE));
    walk.tell(scores);
    this.gained ||= gained;
    if (share < 1 || left <= 0) return false;
    const goesOn = this.gained || infeasibleShare >= INFEASIBLE.handBack || left < 2 * GROWTH * this.length;
    return !(goesOn && this.begin());
  }
}
