import type { Step } from '../../space/moves/move.js';
import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { createMoves } from '../moves/create-moves.js';
import { Solution } from '../moves/solution.js';
import { Aimed } from '../numbers/aimed.js';
import { COARSE_VALUES, Descender, FINE_VALUES, MOST_NUMBERS } from '../numbers/descender.js';
import { Numbers } from '../numbers/numbers.js';
import type { Scores } from '../ranking.js';
import type { Method, Run } from './method.js';

/** It draws this many moves in search of an untried neighbour, and as many again for an untried solution further off. */
const DRAWS = 500;
/** A round has this many hops that go further, of which so many may land at random. The others have up to this many moves. */
const FAR = { hops: 16, scattered: 3, moves: 3 };
/** A round first tries this many other branches and lengths. */
const RESHAPES = 12;
/** A descent is given up once this many times its model's hope would not reach the best. */
const OPTIMISM = 4;
/** It remembers this many settings. */
const MOST_TRIED = 4096;

/** Whether it takes one whole number past its neighbouring values. */
function isLeap(solution: Solution, { count, genes: [gene], values: [value] }: Step): boolean {
  return count === 1 && solution.fieldOf(gene).scale.ordered && Math.abs(value - solution.genes[gene]) > 1;
}

/**
 * Changes a choice, a whole number, a member or an order of the best solution, and lets the fine numbers settle before
 * it judges the change. That finds gains that need both to move. Once it has tried every neighbour, it goes further.
 */
export class Hopping implements Method {
  readonly phase = 'hopping';
  readonly readsAmounts = true;
  private isUnderWay = false;
  private farHops = 0;
  private reshapes = 0;
  /** The hashes of the settings of the other variables that it has tried. */
  private tried = new Set<number>();
  private isReshaping = false;
  private readonly descender: Aimed<Descender>;
  /** In another branch the whole numbers are new too, so they descend with the rest. */
  private readonly coarse: Aimed<Descender>;
  readonly reach: number;
  readonly #run: Run;
  readonly #numbers: Numbers;
  readonly #fine: Set<number>;

  constructor(run: Run) {
    this.#run = run;
    this.#numbers = new Numbers(run.space, FINE_VALUES);
    this.#fine = new Set(this.#numbers.genes);
    const all = run.space?.forks.length ? new Numbers(run.space, COARSE_VALUES) : this.#numbers;
    [this.descender, this.coarse] = [this.#numbers, all].map(
      (numbers) => new Aimed(numbers, (own) => new Descender(own), run.random),
    );
    this.reach = all.reach;
  }

  private get current(): Aimed<Descender> {
    return this.isReshaping ? this.coarse : this.descender;
  }

  get population(): Population {
    return this.current.get().population;
  }

  /** It has neighbours left to try. */
  get isPromising(): boolean {
    return this.isUnderWay && this.farHops === 0;
  }

  begin(): boolean {
    if (!this.isUnderWay) this.farHops = this.reshapes = 0;
    return this.reach > 0 && (this.isUnderWay || this.hop());
  }

  /** Starts a descent from somewhere new, if it finds such a place. */
  private hop(): boolean {
    const { archive, infeasibleShare, random } = this.#run;
    if (!archive.best.exists) return false;
    if (this.reshapes < RESHAPES && this.reshape()) return (this.isUnderWay = true);
    const { count } = this.#numbers;
    this.isReshaping = false;
    if (count === 0 || count > MOST_NUMBERS) return (this.isUnderWay = false);
    // A constraint can part the numbers' range into islands, so there the last far hops of a round land at random.
    const mayScatter = infeasibleShare > 0 && this.farHops < FAR.hops;
    const isDue = mayScatter && this.farHops >= FAR.hops - FAR.scattered;
    const string = isDue || this.#numbers.reach === 1 ? undefined : this.untriedNeighbour();
    this.isUnderWay = string !== undefined || mayScatter;
    if (string) this.descendFrom(string, false);
    else if (mayScatter) {
      const space = this.#run.space as SearchSpace;
      const [genes, drawn] = [new Float64Array(space.genes), new Uint8Array(space.bits)];
      space.draw(random, genes);
      space.write(genes, drawn);
      this.farHops = Math.max(this.farHops, FAR.hops - FAR.scattered) + 1;
      this.descendFrom(drawn, true);
    }
    return this.isUnderWay;
  }

  private descendFrom(string: Uint8Array, isElsewhere: boolean): void {
    const hasChanged = this.current.aimAt(string);
    this.current.get().start(string, isElsewhere || hasChanged);
  }

  /** Starts a descent from the best solution with another branch or length, if it has any. */
  private reshape(): boolean {
    const { archive, space, random } = this.#run;
    if (!space?.forks.length) return false;
    const [genes, string] = [new Float64Array(space.genes), archive.best.string.slice()];
    space.read(string, genes);
    if (!space.reshape(genes, random)) return false;
    space.write(genes, string);
    this.reshapes++;
    this.coarse.aimAt(string);
    if (this.coarse.numbers.count > MOST_NUMBERS) return false;
    this.isReshaping = true;
    this.descendFrom(string, true);
    return true;
  }

  /** The best solution, with a setting of the other variables that it has not tried. */
  private untriedNeighbour(): Uint8Array | undefined {
    const { archive, space, random } = this.#run;
    if (this.tried.size >= MOST_TRIED) this.tried.clear();
    const solution = new Solution(space as SearchSpace);
    const [best, home] = [solution.genes.slice(), archive.best.string.slice()];
    solution.space.read(home, best);
    // With its fine numbers at 0, a solution's hash is that of the other variables.
    solution.space.write(
      best.map((value, gene) => (this.#fine.has(gene) ? 0 : value)),
      home,
    );
    solution.moveTo(home);
    this.tried.add(solution.hash);
    const moves = createMoves(solution, random);
    const step = solution.createStep();
    for (let draw = 0, taken = 0; draw < 2 * DRAWS; draw++) {
      const isFar = draw >= DRAWS;
      if (isFar && this.farHops >= FAR.hops) return undefined;
      step.begin(random.pick(moves.length), 0);
      if (!moves[step.move].draw(step)) continue;
      moves[step.move].spellOut?.(step);
      const changed = step.genes.subarray(0, step.count);
      if (changed.some((gene) => this.#fine.has(gene) || solution.fieldOf(gene).isSelector)) continue;
      if (!isFar && (isLeap(solution, step) || this.tried.has(solution.hashAfter(step)))) continue;
      solution.take(step);
      if (!this.tried.has(solution.hash)) {
        this.farHops = isFar ? this.farHops + 1 : 0;
        this.tried.add(solution.hash);
        solution.space.write(
          solution.genes.map((value, gene) => (this.#fine.has(gene) ? best[gene] : value)),
          home,
        );
        return home;
      }
      if (++taken % FAR.moves === 0) solution.moveTo(home);
    }
    return undefined;
  }

  ask(): Population {
    return this.current.get().ask();
  }

  tell(scores: Scores): boolean {
    const { best, jitter } = this.#run.archive;
    const descender = this.current.get();
    const isDone = descender.tell(scores, jitter);
    const { reading, hope } = descender.descent;
    const isHopeless = best.violation === 0 && reading[0] - OPTIMISM * hope > best.cost;
    return (isDone || isHopeless) && !this.hop();
  }
}
