import { power } from '../../../space/math.js';
import type { Point } from '../../../space/objectives.js';
import { type Population, unpackBits } from '../../../space/population.js';
import { Aimed } from '../../numbers/aimed.js';
import { Descender, FINE_VALUES, MOST_NUMBERS } from '../../numbers/descender.js';
import { Numbers } from '../../numbers/numbers.js';
import type { FrontRun, Result } from '../front-method.js';
import { END_SLACK, excessOver, memberNearest } from './excess.js';
import { type RoundMethod, spacingOf } from './round.js';

/** A descent ends when two steps in a row have gained less than this share of the members' spacing. */
const WORTHWHILE = 0.02;
/** After a descent that gained less than this share of the spacing, the next starts off the front with this chance. */
const HOP = { depth: 0.1, chance: 0.6 };
/** An end that has moved this many widths is tried again at once, with the new widths. */
const END_MOVE = 0.1;

/** Takes one member after another down to the true front, by the slopes and the curvature of its numbers. */
export class Descending implements RoundMethod {
  readonly phase = 'descending';
  isUnderWay = false;
  found?: Uint8Array = undefined;
  depth = 0;
  private startCost = 0;
  private readonly descender: Aimed<Descender>;
  private descents = 0;
  /** Whether the last descent learnt a curvature that is of no use to the next. */
  private wasAside = true;
  /** The objective that the last descent aimed at alone, or −1. */
  private end = -1;
  private origin: Point = [];
  private widths: Point = [];
  /** The cost after each step of this descent. */
  private history: number[] = [];
  readonly #run: FrontRun;
  readonly #numbers: Numbers;

  constructor(run: FrontRun) {
    this.#run = run;
    this.#numbers = new Numbers(run.space, FINE_VALUES);
    this.descender = new Aimed(this.#numbers, (own) => new Descender(own), run.random);
  }

  get isReady(): boolean {
    const { front, isNoisy } = this.#run;
    const { count } = this.#numbers;
    return count > 0 && count <= MOST_NUMBERS && front.members.length > 0 && !isNoisy;
  }

  /** Until it has been to each end, the front may be far narrower than the true one. */
  get isEager(): boolean {
    return this.descents <= this.#run.front.objectives || this.isExtending;
  }

  private get isExtending(): boolean {
    return this.end >= 0 && this.depth > END_MOVE;
  }

  ask(): Population {
    if (!this.isUnderWay) this.begin();
    return this.descender.get().ask();
  }

  tell(population: Population, results: readonly Result[]): void {
    const { origin, widths, history } = this;
    const descender = this.descender.get();
    const scores = {
      // Far from 0, so that the descent knows how large the errors of rounding are.
      costs: Float64Array.from(results, ({ costs }) => (costs ? 1 + excessOver(origin, widths, costs) : 0)),
      violations: Float64Array.from(results, ({ violation }) => violation),
      amounts: results.map(({ amounts }) => amounts),
    };
    scores.costs.forEach((cost, j) => {
      if (results[j].costs && this.startCost - cost > this.depth)
        [this.depth, this.found] = [this.startCost - cost, population.at(j).slice()];
    });
    const isDone = descender.tell(scores, 0);
    const { steps, reading, hope } = descender.descent;
    history[steps] = reading[0];
    const least = WORTHWHILE * spacingOf(this.#run.front);
    const hasSlowed = steps >= 2 && history[steps - 2] - history[steps] < least;
    this.isUnderWay = !isDone && !hasSlowed && !(hope < least / 10);
  }

  /** It takes turns to aim at the middle or a random part of the front, and at one of its ends. */
  private begin(): void {
    const run = this.#run;
    const { front, random, least, widths, bits } = run;
    const { objectives } = front;
    const turn = this.isExtending ? this.descents - 1 : this.descents++;
    if (!this.isExtending)
      this.end = turn <= objectives ? turn - 1 : turn % 4 === 0 ? (turn / 4) % objectives : -1;
    const { end } = this;
    const isHop =
      turn > objectives && this.depth < HOP.depth * spacingOf(front) && random.uniform() < HOP.chance;
    const aim = widths.map((_, k) => (end >= 0 ? END_SLACK * Number(k !== end) : turn && random.uniform()));
    this.origin = least.map((cost, k) => cost + aim[k] * widths[k]);
    const member = memberNearest(front, this.origin, widths);
    [this.startCost, this.depth, this.found] = [
      1 + excessOver(this.origin, widths, member.costs),
      0,
      undefined,
    ];
    this.widths = widths;
    const string = unpackBits(member.packed, new Uint8Array(bits));
    if (isHop) this.hop(string);
    const hasChanged = this.descender.aimAt(string);
    this.descender.get().start(string, hasChanged || isHop || this.wasAside || end >= 0);
    this.wasAside = isHop || end >= 0;
    [this.isUnderWay, this.history] = [true, []];
  }

  /** Draws one or more of its numbers anew, so that the descent may end in another valley. */
  private hop(string: Uint8Array): void {
    const { space, random } = this.#run;
    const { fields } = this.#numbers;
    const genes = new Float64Array(space.genes);
    space.read(string, genes);
    const count = power(2 * fields.length, random.uniform());
    for (let i = 1; i <= count; i++) fields[random.pick(fields.length)].draw(random, genes);
    space.write(genes, string);
  }
}
