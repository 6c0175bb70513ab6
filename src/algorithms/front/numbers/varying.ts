import { exp } from '../../../space/math.js';
import type { Population } from '../../../space/population.js';
import type { FrontMethod, FrontRun, Result } from '../front-method.js';
import { Breeder, type Parent } from './breeder.js';
import { Wheel } from './wheel.js';

const CHANGES = ['redraw', 'nudge', 'difference', 'borrow', 'shake'] as const;
/** Steps range over this many powers of e below a number's range. */
const STEP_SPAN = 7;
/** The chance that a redrawn number goes to a bound, and that the parent is the best in some objective. */
const CHANCES = { bound: 0.25, end: 0.2 };

/** Changes the numbers of members at random, and most often in the ways that have lately gained. */
export class Varying implements FrontMethod {
  readonly phase = 'varying';
  private readonly changes = new Wheel(CHANGES.length);
  private readonly axes: Wheel;
  private readonly sizes = new Wheel(STEP_SPAN);
  /** The options of each string, or −1 for a wheel that had no say. */
  private asked: { change: number; axis: number; size: number }[] = [];
  readonly #run: FrontRun;
  readonly #breeder: Breeder;
  readonly #point: Float64Array;

  constructor(run: FrontRun) {
    this.#run = run;
    this.#breeder = new Breeder(run);
    this.#point = new Float64Array(this.#breeder.numbers.count);
    this.axes = new Wheel(this.#point.length);
  }

  get isReady(): boolean {
    return this.#breeder.canBreed;
  }

  ask(): Population {
    const { size } = this.#run;
    const population = this.#breeder.begin(size);
    this.asked = [];
    for (let j = 0; j < size; j++) this.breed();
    return population;
  }

  tell(_: Population, results: readonly Result[]): void {
    this.asked.forEach(({ change, axis, size }, j) => {
      const { gain } = results[j];
      this.changes.reward(change, gain);
      if (axis >= 0) this.axes.reward(axis, gain);
      if (size >= 0) this.sizes.reward(size, gain);
    });
  }

  private drawMember(): number {
    const { front, random } = this.#run;
    const { members, objectives } = front;
    const index = random.pick(members.length);
    if (random.uniform() >= CHANCES.end) return index;
    const k = random.pick(objectives);
    if (k === 0 || objectives === 2) return k * (members.length - 1);
    let best = index;
    for (let i = 0; i < members.length; i++) if (members[i].costs[k] < members[best].costs[k]) best = i;
    return best;
  }

  private breed(): void {
    const { front, random } = this.#run;
    const [breeder, point] = [this.#breeder, this.#point];
    const index = this.drawMember();
    const parent = breeder.parentOf(front.members[index]);
    const neighbour = (): Parent => {
      const span = Math.ceil(front.members.length * exp(-4 * random.uniform()));
      return breeder.parentOf(front.members[breeder.neighbourOf(index, span, 2 * front.objectives - 3)]);
    };
    const made = { change: this.changes.draw(random), axis: -1, size: -1 };
    const drawAxis = (): number => (made.axis = this.axes.draw(random));
    const drawSize = (): number => exp(-(made.size = this.sizes.draw(random)) - random.uniform());
    point.set(parent.point);
    switch (CHANGES[made.change]) {
      case 'redraw':
        point[drawAxis()] = random.uniform() < CHANCES.bound ? random.pick(2) : random.uniform();
        break;
      case 'nudge': {
        const axis = drawAxis();
        const step = drawSize() * random.normal();
        point[axis] += Math.sign(step) * Math.max(Math.abs(step), breeder.numbers.grain(axis, point[axis]));
        break;
      }
      case 'difference': {
        const [a, b, factor] = [neighbour(), neighbour(), random.uniform()];
        for (let i = 0; i < point.length; i++) point[i] += factor * (a.point[i] - b.point[i]);
        break;
      }
      case 'borrow': {
        const [donor, share] = [neighbour(), random.uniform()];
        for (let i = 0; i < point.length; i++) if (random.uniform() < share) point[i] = donor.point[i];
        break;
      }
      case 'shake': {
        const size = drawSize() / Math.sqrt(point.length);
        for (let i = 0; i < point.length; i++) point[i] += 3 * size * (random.uniform() - 0.5);
      }
    }
    this.asked.push(made);
    breeder.add(parent.genes, point);
  }
}
