import { Population } from '../../space/population.js';
import { exp, log } from '../../space/math.js';
import { SearchSpace } from '../../space/search-space.js';
import { Solution } from '../moves/solution.js';
import { BestScore, type Scores } from '../ranking.js';
import type { Method, Run } from './method.js';

/** Each round narrows the densities to the neighbours of the best one. Small sets need fewer, and random draws cover the smallest. */
const ROUNDS = { most: 4, firstSize: 8 };

/** Tries sparser and denser strings, when those that were drawn first are all infeasible or all tie. */
export class Scouting implements Method {
  readonly phase = 'scouting';
  private roundsLeft = NaN;
  /** The densities of this round, as log-odds. */
  private centre = 0;
  private spread = 0;
  private readonly best = new BestScore();
  private strings = new Uint8Array(0);
  readonly #run: Run;
  #solution?: Solution;

  constructor(run: Run) {
    this.#run = run;
  }

  get population(): Population {
    return new Population(this.strings, this.#run.bits);
  }

  private get solution(): Solution {
    const { space, bits } = this.#run;
    return (this.#solution ??= new Solution(space ?? SearchSpace.ofBits(bits)));
  }

  begin(): boolean {
    const { bits, size, isFlat, archive } = this.#run;
    const { exists, violation } = archive.best;
    if (!Number.isNaN(this.roundsLeft) || !exists || !(isFlat || violation > 0)) return false;
    const genes = this.solution.sets.reduce(
      (sum, { min, max, genes }) => sum + (min < max ? genes.length : 0),
      0,
    );
    this.roundsLeft = Math.min(ROUNDS.most, 32 - Math.clz32(genes / ROUNDS.firstSize));
    if (this.roundsLeft === 0) return false;
    this.spread = log(2 * bits);
    this.strings = new Uint8Array(size * bits);
    return true;
  }

  private oddsOf(j: number): number {
    return this.centre + this.spread * ((2 * j) / Math.max(1, this.#run.size - 1) - 1);
  }

  ask(): Population {
    const { space, genes, sets } = this.solution;
    const { size, bits, random } = this.#run;
    for (let j = 0; j < size; j++) {
      const density = 1 / (1 + exp(-this.oddsOf(j)));
      space.draw(random, genes);
      for (const set of sets) {
        const count = set.genes.length;
        let wanted = Math.max(set.min, Math.min(set.max, Math.floor(density * count + random.uniform())));
        set.genes.forEach((gene, k) => (wanted -= genes[gene] = Number(random.below(count - k) < wanted)));
      }
      space.write(genes, this.strings, j * bits);
    }
    return this.population;
  }

  tell(scores: Scores): boolean {
    let centre = this.centre;
    for (let j = 0; j < scores.costs.length; j++) if (this.best.offer(scores, j)) centre = this.oddsOf(j);
    if (!this.#run.isFlat) {
      this.centre = centre;
      this.spread *= 2 / Math.max(4, scores.costs.length - 1);
    }
    return --this.roundsLeft === 0;
  }
}
