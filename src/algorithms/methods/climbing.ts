import { Population } from '../../space/population.js';
import type { Incumbent } from '../archive/archive.js';
import { Rota } from '../moves/rota.js';
import { BestScore, beats, type Scores } from '../ranking.js';
import type { Method, Run } from './method.js';

/**
 * Tries single flips of one string, and makes all those of a generation that are no worse. After more than one, the
 * next generation's first string measures where that has led. A round ends after a pass over the bits with no gain.
 */
export class Climbing implements Method {
  readonly phase = 'climbing';
  readonly population: Population;
  /** Whether the last generation improved on its best. */
  hasGained = false;
  private readonly best = new BestScore();
  private readonly centre = new BestScore();
  private isUnmeasured = false;
  /** The bit that each string flips, or −1. */
  private readonly flips: Int32Array;
  private readonly rota = new Rota();
  private flipsSinceGain = 0;
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
    this.population = new Population(new Uint8Array(run.space ? 0 : run.size * run.bits), run.bits);
    this.flips = new Int32Array(run.size);
  }

  /** Only a start that it has not been at is worth a round. */
  begin(): boolean {
    const { space, start } = this.#run;
    const { cost, violation } = this.best;
    if (space || !start.exists || (start.cost === cost && start.violation === violation)) return false;
    this.startAt(start);
    return true;
  }

  startAt({ string, cost, violation }: Incumbent): void {
    for (let j = 0; j < this.flips.length; j++) this.population.bytes.set(string, j * string.length);
    for (const score of [this.best, this.centre]) Object.assign(score, { cost, violation });
    this.flips.fill(-1);
    this.isUnmeasured = false;
    this.flipsSinceGain = 0;
  }

  ask(): Population {
    const { population, flips } = this;
    const { bits, bytes } = population;
    for (let j = 0; j < flips.length; j++) {
      if (flips[j] >= 0) bytes[j * bits + flips[j]] ^= 1;
      flips[j] = j === 0 && this.isUnmeasured ? -1 : this.rota.next(bits);
      if (flips[j] >= 0) bytes[j * bits + flips[j]] ^= 1;
    }
    return population;
  }

  tell(scores: Scores): boolean {
    const { population, flips, centre } = this;
    const { costs, violations } = scores;
    this.flipsSinceGain += flips.length - Number(this.isUnmeasured);
    const { cost, violation } = this.isUnmeasured ? { cost: costs[0], violation: violations[0] } : centre;
    [centre.cost, centre.violation] = [cost, violation];
    this.hasGained = false;
    let moves = 0;
    for (let j = 0; j < flips.length; j++) {
      if (this.best.offer(scores, j)) [this.hasGained, this.flipsSinceGain] = [true, 0];
      if (flips[j] < 0 || beats(cost, violation, costs[j], violations[j])) continue;
      [centre.cost, centre.violation] = [costs[j], violations[j]];
      for (let k = 0; k < flips.length; k++) population.bytes[k * population.bits + flips[j]] ^= 1;
      moves++;
    }
    this.isUnmeasured = moves > 1;
    return this.flipsSinceGain >= population.bits;
  }
}
