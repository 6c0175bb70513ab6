import { power } from '../../../space/math.js';
import type { Population } from '../../../space/population.js';
import { SearchSpace } from '../../../space/search-space.js';
import type { Scores } from '../../ranking.js';
import { Lazy } from '../lazy.js';
import type { Method, Run } from '../method.js';
import { Annealer, type Proposals } from './annealer.js';

/** The heat at the start and the end of a round. */
const HOT = 0.5;
const COLD = 0.015;
/** A round too short to try every neighbour this many times cannot mend many losses, so it is that much colder. */
const FULL_PASSES = 60;
const LEAST_WARMTH = 0.03;
/** The temperature's floor at the start of a round, in small losses. It falls to 0 by this power, and is lower in a round of fewer passes. */
const FLOOR = { first: 0.55, fall: 1.25, fullPasses: 10 };
/** A round starts this many times hotter, and has lost that boost after this share of its time. */
const BOOST = 2;
const BOOSTED_SHARE = 0.7;
/** The first round has this many evaluations a gene, and each later one is this many times as long. */
const FIRST_ROUND = { variables: 20, bits: 5 };
const GROWTH = { variables: 3, bits: 1.5 };
/** The walk seldom comes back to anything older than this many solutions. */
const MEMORY = { variables: 2 ** 14, bits: 2 ** 10 };
/** A survey takes an evaluation a gene, and at most this share of the budget. */
const SURVEY_SHARE = 0.25;

/** Rounds of annealing, each from the best solution since the last restart, with moves that suit the variables. */
export class Walking implements Method {
  readonly phase = 'walking';
  readonly readsAmounts = true;
  /** In generations. */
  private age = 0;
  private length = 0;
  /** How often the round could try every neighbour. */
  private passes = 1;
  private rounds = 0;
  private surveyed = false;
  private readonly annealer: Lazy<Annealer>;
  readonly #run: Run;

  constructor(run: Run) {
    const { space, bits, size, random } = (this.#run = run);
    this.annealer = new Lazy(
      () => new Annealer(space ?? SearchSpace.ofBits(bits), size, random, MEMORY[this.ground], run.tables),
      random,
    );
  }

  /** Free bits with no constraint are the easiest. */
  private get ground(): 'bits' | 'variables' {
    return this.#run.space || this.#run.infeasibleShare > 0 ? 'variables' : 'bits';
  }

  get population(): Population {
    return this.annealer.get().population;
  }

  begin(): boolean {
    const { start, evaluationsLeft, size, infeasibleShare } = this.#run;
    if (!start.exists) return false;
    const annealer = this.annealer.get();
    const { genes, space } = annealer.solution;
    const length = FIRST_ROUND[this.ground] * genes.length * power(GROWTH[this.ground], this.rounds++);
    // What would be left after it is better spent on cooling more slowly than on a round that cannot finish.
    this.length = Math.max(
      1,
      (2 * length > evaluationsLeft && evaluationsLeft > 0 ? evaluationsLeft : length) / size,
    );
    this.age = 0;
    annealer.startAt(start.string, start.cost, start.violation);
    this.passes = (this.length * size) / space.neighboursOf(genes);
    if (!this.surveyed && infeasibleShare > 0 && genes.length < SURVEY_SHARE * evaluationsLeft)
      annealer.survey();
    this.surveyed ||= infeasibleShare > 0;
    return true;
  }

  ask(): Population {
    return this.annealer.get().ask();
  }

  get mustWait(): boolean {
    return this.annealer.get().mustWait;
  }

  setAside(): Proposals {
    return this.annealer.get().setAside();
  }

  tell(scores: Scores): boolean {
    return this.tellLate(scores);
  }

  tellLate(scores: Scores, asked?: Population, proposals?: Proposals): boolean {
    const share = ++this.age / this.length;
    const annealer = this.annealer.get();
    const { temperature } = annealer;
    const warmth = Math.max(LEAST_WARMTH, Math.min(1, this.passes / FULL_PASSES));
    temperature.heat = warmth * HOT * power(COLD / HOT, Math.min(1, share));
    const first =
      this.ground === 'bits' ? 0 : FLOOR.first * Math.sqrt(Math.min(1, this.passes / FLOOR.fullPasses));
    temperature.floor = share < 1 ? first * power(1 - share, FLOOR.fall) : 0;
    temperature.boost = power(BOOST, Math.max(0, 1 - share / BOOSTED_SHARE));
    if (asked && proposals) annealer.tellLate(scores, asked, proposals);
    else annealer.tell(scores);
    if (this.#run.space) annealer.coast();
    return share >= 1;
  }
}
