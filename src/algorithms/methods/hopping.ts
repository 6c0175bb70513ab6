import type { Step } from '../../space/moves/move.js';
import type { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { createMoves } from '../moves/create-moves.js';
import { Solution } from '../moves/solution.js';
import { Descender, FINE_VALUES, MOST_NUMBERS } from '../numbers/descender.js';
import { Numbers } from '../numbers/numbers.js';
import type { Scores } from '../ranking.js';
import { Lazy } from './lazy.js';
import type { Method, Run } from './method.js';

/** It draws this many moves in search of an untried neighbour. */
const DRAWS = 1000;
/** A descent is given up once this many times its model's hope would not reach the best. */
const OPTIMISM = 4;
/** It remembers this many settings. */
const MOST_TRIED = 4096;

/**
 * Changes a choice, a whole number, a member or an order of the best solution, and lets the fine numbers settle before
 * it judges the change. That finds gains that need both to move. A round ends when every neighbour has been tried.
 */
export class Hopping implements Method {
  readonly phase = 'hopping';
  readonly readsAmounts = true;
  private isUnderWay = false;
  /** The hashes of the settings of the other variables that it has tried. */
  private tried = new Set<number>();
  private readonly descender: Lazy<Descender>;
  readonly #run: Run;
  readonly #numbers: Numbers;

  constructor(run: Run) {
    this.#run = run;
    this.#numbers = new Numbers(run.space, FINE_VALUES);
    this.descender = new Lazy(() => new Descender(this.#numbers), run.random);
  }

  get population(): Population {
    return this.descender.get().population;
  }

  get reach(): number {
    return this.#numbers.reach;
  }

  /** It has neighbours left to try. */
  get isPromising(): boolean {
    return this.isUnderWay;
  }

  begin(): boolean {
    const { count, reach } = this.#numbers;
    return count > 0 && count <= MOST_NUMBERS && reach < 1 && (this.isUnderWay || this.hop());
  }

  private hop(): boolean {
    const { archive, space, random } = this.#run;
    this.isUnderWay = false;
    if (!archive.best.exists) return false;
    if (this.tried.size >= MOST_TRIED) this.tried.clear();
    // With its fine numbers at 0, a solution's hash is that of the other variables.
    const solution = new Solution(space as SearchSpace);
    const [genes, string] = [solution.genes.slice(), archive.best.string.slice()];
    const fine = this.#numbers.genes;
    solution.space.read(string, genes);
    solution.space.write(
      genes.map((value, gene) => (fine.includes(gene) ? 0 : value)),
      string,
    );
    solution.moveTo(string);
    this.tried.add(solution.hash);
    const moves = createMoves(solution, random);
    const step = solution.createStep();
    for (let draw = 0; draw < DRAWS && !this.isUnderWay; draw++) {
      step.begin(random.pick(moves.length), 0);
      if (!moves[step.move].draw(step)) continue;
      moves[step.move].spellOut?.(step);
      const isPlain = step.genes.subarray(0, step.count).every((gene) => !fine.includes(gene));
      this.isUnderWay = isPlain && this.isNear(solution, step) && !this.tried.has(solution.hashAfter(step));
    }
    if (!this.isUnderWay) return false;
    this.tried.add(solution.hashAfter(step));
    for (let k = 0; k < step.count; k++) genes[step.genes[k]] = step.values[k];
    solution.space.write(genes, string);
    this.descender.get().start(string, false);
    return true;
  }

  /** A whole number goes only to the next value, unless others move with it. */
  private isNear(solution: Solution, { count, genes, values }: Step): boolean {
    const [gene] = genes;
    return (
      count > 1 || !solution.fieldOf(gene).scale.ordered || Math.abs(values[0] - solution.genes[gene]) === 1
    );
  }

  ask(): Population {
    return this.descender.get().ask();
  }

  tell(scores: Scores): boolean {
    const { best, jitter } = this.#run.archive;
    const descender = this.descender.get();
    const isDone = descender.tell(scores, jitter);
    const { reading, hope } = descender.descent;
    const isHopeless = best.violation === 0 && reading[0] - OPTIMISM * hope > best.cost;
    return (isDone || isHopeless) && !this.hop();
  }
}
