import { hashOfBits } from '../../space/bits.js';
import { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import type { Interactions } from '../model.js';
import { beats, type Scores } from '../ranking.js';
import { type Group, learnGroups } from './linkage-tree.js';
import { inferLinks } from './linkage.js';

/** A level's groups, and the links shown, are learnt anew when it has grown by these factors. */
const GROWTH = { groups: 1.1, links: 1.25 };
const MOST_DONORS = 200;
const WORK_A_PAIR = 40;
/** It starts afresh when it holds this many solutions, or this many bits. */
const CAPACITY = { solutions: 50_000, bits: 10_000_000 };

interface Level {
  strings: Uint8Array[];
  groups: Group[];
  /** How many strings it had when the groups were learnt. */
  learntAt: number;
}

/** One solution on its way up. */
interface Lane {
  string: Uint8Array;
  cost: number;
  violation: number;
  /** The level that it mixes with, or −1 while it climbs by single flips. */
  level: number;
  groups: Group[];
  /** The bits or groups that this pass has yet to try. */
  queue: number[];
  /** 1 for each bit of a group that this pass has tried. */
  tried: Uint8Array;
  gains: number;
}

/**
 * The population pyramid of Goldman and Punch (2014), with the conditional gene-pool optimal mixing of Dushatskiy and
 * others (2021). It only compares scores. Each generation has one string for each lane.
 */
export class Pyramid {
  readonly population: Population;
  interactions?: Interactions = undefined;
  /** Whether bits have been seen to vary together, which may be before any one link is certain. */
  isLinked = false;
  /** Finished climbs, and the flips that gained in them. */
  climbs = 0;
  climbingGains = 0;
  /** Steps of about a nanosecond spent on learning groups. */
  work = 0;
  private levels: Level[] = [];
  private lanes: (Lane | undefined)[] = [];
  private hashes = new Set<number>();
  private shownAt = 0;
  readonly #random: Random;
  readonly #initial: number | readonly number[];

  constructor(bits: number, lanes: number, initial: number | readonly number[], random: Random) {
    this.population = new Population(new Uint8Array(lanes * bits), bits);
    this.#initial = initial;
    this.#random = random;
  }

  /** The first lane climbs from this solution, in place of a random one. */
  startAt(string: Uint8Array, cost: number, violation: number): void {
    this.lanes[0] = this.createLane(string, cost, violation);
  }

  ask(): Population {
    const { population, lanes } = this;
    if (this.hashes.size > Math.min(CAPACITY.solutions, CAPACITY.bits / population.bits)) {
      this.levels = [];
      this.hashes.clear();
      lanes.length = this.shownAt = 0;
    }
    for (let j = 0; j < population.size; j++) {
      const lane = lanes[j];
      const trial = population.at(j);
      if (lane && this.vary(lane, trial)) continue;
      lanes[j] = undefined;
      const initial = this.#initial;
      for (let bit = 0; bit < trial.length; bit++)
        trial[bit] = Number(this.#random.uniform() < (typeof initial === 'number' ? initial : initial[bit]));
    }
    return population;
  }

  tell({ costs, violations }: Scores): void {
    const { population, lanes } = this;
    for (let j = 0; j < population.size; j++) {
      const lane = lanes[j];
      if (!lane) {
        lanes[j] = this.createLane(population.at(j), costs[j], violations[j]);
        continue;
      }
      if (!beats(lane.cost, lane.violation, costs[j], violations[j])) {
        if (beats(costs[j], violations[j], lane.cost, lane.violation)) lane.gains++;
        lane.string.set(population.at(j));
        lane.cost = costs[j];
        lane.violation = violations[j];
      }
      if (lane.level >= 0 || lane.queue.length > 0) continue;
      this.climbs++;
      this.climbingGains += lane.gains;
    }
  }

  private createLane(string: Uint8Array, cost: number, violation: number): Lane {
    const queue = this.#random.permutation(string.length);
    const tried = new Uint8Array(string.length);
    return { string: string.slice(), cost, violation, level: -1, groups: [], queue, tried, gains: 0 };
  }

  /** Writes the next change to the lane's solution, or returns false if it has gone as high as it can. */
  private vary(lane: Lane, trial: Uint8Array): boolean {
    trial.set(lane.string);
    do {
      for (let next = lane.queue.pop(); next !== undefined; next = lane.queue.pop()) {
        if (lane.level < 0) trial[next] ^= 1;
        if (lane.level < 0 || this.mix(lane, lane.groups[next], trial)) return true;
      }
    } while (this.promote(lane));
    return false;
  }

  /** Copies the group from a donor that differs on it, and agrees on those of its conditions that are settled. */
  private mix({ level, tried }: Lane, { bits, conditions }: Group, trial: Uint8Array): boolean {
    const { strings } = this.levels[level];
    for (const bit of bits) tried[bit] = 1;
    const first = this.#random.pick(strings.length);
    for (let k = 0; k < Math.min(strings.length, MOST_DONORS); k++) {
      const donor = strings[(first + k) % strings.length];
      let agreed = 0;
      for (const bit of conditions) {
        if (tried[bit] === 1 && donor[bit] !== trial[bit]) break;
        agreed++;
      }
      if (agreed < conditions.length) continue;
      let differs = 0;
      for (const bit of bits) {
        differs |= trial[bit] ^ donor[bit];
        trial[bit] = donor[bit];
      }
      if (differs) return true;
    }
    return false;
  }

  /** Ends a pass. A solution that has gained joins the next level. Returns whether it goes on to mix with that level. */
  private promote(lane: Lane): boolean {
    if (lane.level < 0 || lane.gains > 0) this.add(lane.string, lane.level + 1);
    const level = this.levels.at(++lane.level);
    if (!level || level.strings.length < 2) return false;
    if (level.strings.length >= GROWTH.groups * level.learntAt) {
      level.groups = learnGroups(level.strings, this.#random);
      level.learntAt = level.strings.length;
      this.work += WORK_A_PAIR * this.population.bits ** 2;
    }
    lane.groups = level.groups;
    lane.queue = this.#random.permutation(level.groups.length);
    lane.tried.fill(0);
    lane.gains = 0;
    return true;
  }

  private add(string: Uint8Array, height: number): void {
    const hash = hashOfBits(new Population(string, string.length), 0);
    if (this.hashes.has(hash)) return;
    this.hashes.add(hash);
    const { strings } = (this.levels[height] ??= { strings: [], groups: [], learntAt: 0 });
    strings.push(string.slice());
    // Higher levels share ancestors, which would make independent bits look linked.
    if (height > 0 || strings.length < GROWTH.links * this.shownAt) return;
    this.shownAt = strings.length;
    const { isLinked, links } = inferLinks(strings);
    this.isLinked ||= isLinked;
    // More strings can withdraw what fewer suggested.
    this.interactions = links ?? (this.interactions && { ...this.interactions, pairs: [] });
  }
}
