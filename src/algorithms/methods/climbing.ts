import { Population } from '../../space/population.js';
import type { Incumbent } from '../archive/archive.js';
import { Rota } from '../moves/rota.js';
import { BestScore, beats, type Scores } from '../ranking.js';
import type { Method, Run } from './method.js';

/** A generation's flips, and the score of the string that they were made in, if that was known. */
export interface Flips {
  flips: Int32Array;
  centre?: { cost: number; violation: number };
  moves: number;
  /** The best score when it was set aside. */
  record?: { cost: number; violation: number };
}

/**
 * Tries single flips of one string, and makes all those of a generation that are no worse. After more than one, the
 * next generation's first string measures where that has led. A round ends after a pass over the bits with no gain.
 */
export class Climbing implements Method {
  readonly phase = 'climbing';
  readonly population: Population;
  /** Whether the last generation improved on its best. */
  hasGained = false;
  /** Whether flips that were each no worse have been worse together. Asking ahead would make still more of them at once. */
  prefersToWait = false;
  private readonly best = new BestScore();
  private readonly centre = new BestScore();
  private isUnmeasured = false;
  /** The bit that each string flips, or −1. */
  private readonly flips: Int32Array;
  private readonly rota = new Rota();
  private flipsSinceGain = 0;
  /** How many flips it has made. */
  private moves = 0;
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

  setAside(): Flips {
    const { cost, violation } = this.centre;
    return {
      flips: this.flips.slice(),
      centre: this.isUnmeasured ? undefined : { cost, violation },
      moves: this.moves,
      record: { cost: this.best.cost, violation: this.best.violation },
    };
  }

  tell(scores: Scores): boolean {
    const { flips, moves } = this;
    return this.tellLate(scores, this.population, {
      flips,
      centre: this.isUnmeasured ? undefined : this.centre,
      moves,
    });
  }

  /** A flip is judged against the string that it was made in, and is then made in the present one. */
  tellLate(scores: Scores, asked: Population, { flips, centre: known, moves, record }: Flips): boolean {
    const { centre } = this;
    const { bits, bytes, size } = this.population;
    const { costs, violations } = scores;
    this.flipsSinceGain += flips.length - Number(!known);
    const { cost, violation } = known ?? { cost: costs[0], violation: violations[0] };
    if (record && !known) this.prefersToWait ||= beats(record.cost, record.violation, cost, violation);
    const hasStayed = moves === this.moves;
    if (hasStayed) [centre.cost, centre.violation] = [cost, violation];
    this.hasGained = false;
    const before = this.moves;
    for (let j = 0; j < flips.length; j++) {
      const bit = flips[j];
      if (this.best.offer(scores, j)) [this.hasGained, this.flipsSinceGain] = [true, 0];
      if (bit < 0 || beats(cost, violation, costs[j], violations[j])) continue;
      const isMade = (bytes[bit] ^ Number(this.flips[0] === bit)) === asked.bytes[j * bits + bit];
      if (isMade && !hasStayed) continue;
      [centre.cost, centre.violation] = [costs[j], violations[j]];
      for (let k = 0; k < size; k++) bytes[k * bits + bit] ^= 1;
      this.moves++;
    }
    this.isUnmeasured = hasStayed ? this.moves - before > 1 : this.isUnmeasured || this.moves > before;
    return this.flipsSinceGain >= bits;
  }
}
