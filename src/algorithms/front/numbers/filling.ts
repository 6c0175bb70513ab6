import { FRONT_SIZE } from '../../../space/limits.js';
import { exp, power } from '../../../space/math.js';
import type { Population } from '../../../space/population.js';
import type { FrontMethod, FrontRun, Result } from '../front-method.js';
import { Breeder } from './breeder.js';
import { Wheel } from './wheel.js';

/** Each string is the best of so many candidates: for two objectives, for more, and once the front is full. */
const CANDIDATES = { two: 16, more: 8, full: 3 };
/** A neighbour is the nearest of this many members. */
const NEIGHBOUR_DRAWS = 8;
/** This share of the candidates lies past a member, and the rest between two. */
const OUTWARD = 0.25;
/** A gap at an end counts up to this far past the worst of the front, in its widths. */
const MARGIN = 0.1;
/** A string has failed if it gains less than this share of what it promised. */
const LEAST_YIELD = 0.1;
/** Of two objectives, this share of the candidates lies past an end. */
const AT_ENDS = 0.01;
/** With this chance their line spans up to so many places, so that it passes below members that fall short of the front. */
const SKIP = { chance: 0.5, places: 8 };
/** A string lies on the line, near it, on a parabola through a third member, or on a tighter one, which clears a round constraint. */
const PATHS = ['straight', 'stray', 'bent', 'tight'] as const;
/** It strays by up to this share of the line's length, over so many powers of e. */
const STRAY = { most: 0.5, span: 5 };
/** The third member is sought within this many places, and lies at least this share of the line's length past its ends. */
const THIRD = { places: 64, least: 0.4 };
/** The failures of former members are forgotten once there are this many. */
const MOST_FAILURES = 4000;

/** The point `share` of the way from one member to another, and the volume that it would add if the front were straight. */
interface Candidate {
  from: number;
  to: number;
  share: number;
  volume: number;
}

/** Tries points on the line through two neighbouring members, where the front has its largest gaps. */
export class Filling implements FrontMethod {
  readonly phase = 'filling';
  /** By a member's evaluation, which is negated for the strings past it. */
  private failures = new Map<number, number>();
  private asked: { keys: number[]; volume: number; path: number }[] = [];
  private readonly paths: Wheel;
  readonly #run: FrontRun;
  readonly #breeder: Breeder;
  readonly #costs: Float64Array;
  readonly #sides: Float64Array;
  readonly #point: Float64Array;

  constructor(run: FrontRun) {
    this.#run = run;
    this.#breeder = new Breeder(run);
    // With more objectives, no third member is in line with two others.
    this.paths = new Wheel(run.front.objectives === 2 ? PATHS.length : PATHS.indexOf('bent'));
    this.#costs = new Float64Array(run.front.objectives);
    this.#sides = new Float64Array(run.front.objectives);
    this.#point = new Float64Array(this.#breeder.numbers.count);
  }

  get isReady(): boolean {
    return this.#breeder.canBreed && this.#run.front.members.length > 1;
  }

  ask(): Population {
    const { front, size, random } = this.#run;
    const { members, objectives } = front;
    const population = this.#breeder.begin(size);
    // Members are in order of their first cost, so the neighbours of one lie within about so many places.
    const span = objectives === 2 ? 1 : Math.ceil(1.5 * power(members.length, 1 - 1 / (objectives - 1)));
    const used = new Set<number>();
    this.asked = [];
    for (let j = 0; j < size; j++) {
      const candidate = this.choose(span, used);
      if (!candidate) continue;
      const keys = this.keysOf(candidate);
      used.add(this.lineOf(candidate));
      const path = this.paths.draw(random);
      this.asked.push({ keys, volume: candidate.volume, path });
      this.write(candidate, PATHS[path]);
    }
    return population;
  }

  tell(_: Population, results: readonly Result[]): void {
    const { failures } = this;
    this.asked.forEach(({ keys, volume, path }, j) => {
      const yielded = Math.min(1, results[j].gain / volume);
      this.paths.reward(path, yielded * yielded);
      if (yielded < LEAST_YIELD) for (const key of keys) failures.set(key, (failures.get(key) ?? 0) + 1);
    });
    if (failures.size < MOST_FAILURES) return;
    const present = new Set(this.#run.front.members.map(({ evaluation }) => evaluation));
    for (const key of failures.keys()) if (!present.has(Math.abs(key))) failures.delete(key);
  }

  private keysOf({ from, to, share }: Candidate): number[] {
    const { members } = this.#run.front;
    return share < 0 ? [-members[from].evaluation] : [members[from].evaluation, members[to].evaluation];
  }

  /** The same for two candidates in one gap. */
  private lineOf({ from, to, share }: Candidate): number {
    return share < 0 ? -1 - from : Math.min(from, to) * this.#run.front.members.length + Math.max(from, to);
  }

  private choose(span: number, used: ReadonlySet<number>): Candidate | undefined {
    const { front, random } = this.#run;
    const { members, objectives } = front;
    let best: Candidate | undefined;
    let bestWorth = 0;
    const kind = members.length >= FRONT_SIZE ? 'full' : objectives === 2 ? 'two' : 'more';
    for (let left = CANDIDATES[kind]; left > 0; left--) {
      const isAtEnd = objectives === 2 && random.uniform() < AT_ENDS;
      const from = isAtEnd ? random.pick(2) * (members.length - 1) : random.pick(members.length);
      const isOutward = isAtEnd || random.uniform() < OUTWARD;
      const reach = objectives === 2 && !isOutward && random.uniform() < SKIP.chance ? SKIP.places : span;
      const to = isAtEnd
        ? Math.abs(from - Math.floor(power(members.length, random.uniform())))
        : this.#breeder.neighbourOf(from, reach, objectives === 2 ? 1 : NEIGHBOUR_DRAWS);
      const failures = isOutward
        ? (this.failures.get(-members[from].evaluation) ?? 0)
        : Math.min(
            this.failures.get(members[from].evaluation) ?? 0,
            this.failures.get(members[to].evaluation) ?? 0,
          );
      const spread = isOutward || failures > 0 || reach > 1 ? random.uniform() : 0.5;
      const candidate = { from, to, share: isOutward ? -2 * spread : spread, volume: 0 };
      const doubt = (1 + failures) * (1 + failures) * (1 + failures);
      candidate.volume = this.volumeOf(candidate, reach + 1, bestWorth * doubt);
      if (candidate.volume <= bestWorth * doubt || used.has(this.lineOf(candidate))) continue;
      best = candidate;
      bestWorth = candidate.volume / doubt;
    }
    return best;
  }

  /** A box above its costs that no member within `span` places reaches into, unless it beats that member. It gives up with 0 below `needed`. */
  private volumeOf({ from, to, share }: Candidate, span: number, needed: number): number {
    const { front, least, widths } = this.#run;
    const { members, objectives } = front;
    const costs = this.#costs;
    const sides = this.#sides;
    let volume = 1;
    for (let k = 0; k < objectives; k++) {
      costs[k] = members[from].costs[k] + share * (members[to].costs[k] - members[from].costs[k]);
      volume *= sides[k] = Math.max(MARGIN, 1 + MARGIN - (costs[k] - least[k]) / widths[k]);
    }
    const middle = Math.round(from + Math.max(0, share) * (to - from));
    for (let n = 0; n <= 2 * span; n++) {
      const i = n & 1 ? middle + ((n + 1) >> 1) : middle - (n >> 1);
      if (i < 0 || i >= members.length) continue;
      const other = members[i].costs;
      // The side that this member cuts least is the one that it cuts.
      let axis = 0;
      let kept = 0;
      for (let k = 0; k < objectives && kept < 1; k++) {
        const part = (other[k] - costs[k]) / (widths[k] * sides[k]);
        if (part <= kept) continue;
        kept = part;
        axis = k;
      }
      if (kept >= 1 || (objectives === 2 && other[0] > costs[0] && other[1] > costs[1])) continue;
      sides[axis] *= kept;
      if ((volume *= kept) <= needed) return 0;
    }
    return volume;
  }

  private write({ from, to, share }: Candidate, path: (typeof PATHS)[number]): void {
    const { front, random, space } = this.#run;
    const [breeder, point] = [this.#breeder, this.#point];
    const a = breeder.parentOf(front.members[from]);
    const b = breeder.parentOf(front.members[to]);
    const nearer = share > 0.5 ? b : a;
    const stray = path === 'stray' ? STRAY.most * exp(-STRAY.span * random.uniform()) : 0;
    const third = path === 'bent' || path === 'tight' ? this.thirdOf(from, to) : undefined;
    const tightness = path === 'tight' ? 1 + random.uniform() : 1;
    const bend = third ? (tightness * share * (share - 1)) / (third.share * (third.share - 1)) : 0;
    for (let i = 0; i < point.length; i++) {
      const length = b.point[i] - a.point[i];
      point[i] = a.point[i] + (share + (stray && stray * (3 * random.uniform() - 1.5))) * length;
      if (third) point[i] += bend * (third.point[i] - a.point[i] - third.share * length);
      if (space.forks.length > 0 && !(breeder.applies(i, a) && breeder.applies(i, b)))
        point[i] = nearer.point[i];
    }
    breeder.add(nearer.genes, point);
  }

  /** A member past one of the two, and the share of the way from one to the other at which its numbers lie. */
  private thirdOf(from: number, to: number): { point: Float64Array; share: number } | undefined {
    const { front, random } = this.#run;
    const pointAt = (index: number): Float64Array => this.#breeder.parentOf(front.members[index]).point;
    const [low, high] = [Math.min(from, to), Math.max(from, to)];
    const goesUp = low === 0 || (high < front.members.length - 1 && random.pick(2) === 0);
    const [a, b] = [pointAt(from), pointAt(to)];
    for (let places = 1; places <= THIRD.places; places *= 2) {
      const index = goesUp ? high + places : low - places;
      if (index < 0 || index >= front.members.length) break;
      const point = pointAt(index);
      let along = 0;
      let square = 0;
      for (let i = 0; i < a.length; i++) {
        along += (point[i] - a[i]) * (b[i] - a[i]);
        square += (b[i] - a[i]) * (b[i] - a[i]);
      }
      const share = along / square;
      if (Math.abs(share - 0.5) > 0.5 + THIRD.least) return { point, share };
    }
    return undefined;
  }
}
