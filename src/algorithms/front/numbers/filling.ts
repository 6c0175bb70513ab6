import { exp, power } from '../../../space/math.js';
import type { Population } from '../../../space/population.js';
import type { FrontMethod, FrontRun, Result } from '../front-method.js';
import { Breeder } from './breeder.js';

/** Each string is the best of this many candidates, and a neighbour the nearest of this many members. */
const CANDIDATES = { two: 16, more: 8 };
const NEIGHBOUR_DRAWS = 8;
/** This share of the candidates lies past a member, and the rest between two. */
const OUTWARD = 0.25;
/** A gap at an end counts up to this far past the worst of the front, in its widths. */
const MARGIN = 0.1;
/** A string has failed if it gains less than this share of what it promised. */
const LEAST_YIELD = 0.1;
/** After a failure, strings stray from the line by up to this share of its length, over so many powers of e. */
const STRAY = { most: 0.5, span: 5 };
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
  private asked: { keys: number[]; volume: number }[] = [];
  readonly #run: FrontRun;
  readonly #breeder: Breeder;
  readonly #costs: Float64Array;
  readonly #sides: Float64Array;
  readonly #point: Float64Array;

  constructor(run: FrontRun) {
    this.#run = run;
    this.#breeder = new Breeder(run);
    this.#costs = new Float64Array(run.front.objectives);
    this.#sides = new Float64Array(run.front.objectives);
    this.#point = new Float64Array(this.#breeder.numbers.count);
  }

  get isReady(): boolean {
    return this.#breeder.canBreed && this.#run.front.members.length > 1;
  }

  ask(): Population {
    const { front, size } = this.#run;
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
      this.asked.push({ keys, volume: candidate.volume });
      this.write(candidate, this.failures.has(keys[0]));
    }
    return population;
  }

  tell(_: Population, results: readonly Result[]): void {
    const { failures } = this;
    this.asked.forEach(({ keys, volume }, j) => {
      if (results[j].gain < LEAST_YIELD * volume)
        for (const key of keys) failures.set(key, (failures.get(key) ?? 0) + 1);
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
    for (let left = objectives === 2 ? CANDIDATES.two : CANDIDATES.more; left > 0; left--) {
      const from = random.pick(members.length);
      const isOutward = random.uniform() < OUTWARD;
      const to = this.#breeder.neighbourOf(from, span, objectives === 2 ? 1 : NEIGHBOUR_DRAWS);
      const failures = isOutward
        ? (this.failures.get(-members[from].evaluation) ?? 0)
        : Math.min(
            this.failures.get(members[from].evaluation) ?? 0,
            this.failures.get(members[to].evaluation) ?? 0,
          );
      const spread = isOutward || failures > 0 || objectives > 2 ? random.uniform() : 0.5;
      const candidate = { from, to, share: isOutward ? -2 * spread : spread, volume: 0 };
      const doubt = (1 + failures) * (1 + failures) * (1 + failures);
      candidate.volume = this.volumeOf(candidate, span + 1, bestWorth * doubt);
      if (candidate.volume <= bestWorth * doubt || used.has(this.lineOf(candidate))) continue;
      best = candidate;
      bestWorth = candidate.volume / doubt;
    }
    return best;
  }

  /** A box above its costs that no member within `span` places reaches into. It gives up with 0 below `needed`. */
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
    const middle = Math.round(from + share * (to - from));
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
      if (kept >= 1) continue;
      sides[axis] *= kept;
      if ((volume *= kept) <= needed) return 0;
    }
    return volume;
  }

  private write({ from, to, share }: Candidate, mayStray: boolean): void {
    const { front, random, space } = this.#run;
    const [breeder, point] = [this.#breeder, this.#point];
    const a = breeder.parentOf(front.members[from]);
    const b = breeder.parentOf(front.members[to]);
    const nearer = share > 0.5 ? b : a;
    const stray = mayStray ? STRAY.most * exp(-STRAY.span * random.uniform()) : 0;
    for (let i = 0; i < point.length; i++) {
      const isShared = space.forks.length === 0 || (breeder.applies(i, a) && breeder.applies(i, b));
      const way = share + (stray && stray * random.normal());
      point[i] = isShared ? a.point[i] + way * (b.point[i] - a.point[i]) : nearer.point[i];
    }
    breeder.add(nearer.genes, point);
  }
}
