import { Rota } from './rota.js';
import type { Random } from '../../space/random.js';
import { Basis, type Move, type Step } from '../../space/moves/move.js';
import type { Partners } from './partners.js';
import type { Solution } from './solution.js';

const VALUES = [Basis.values];

/** Who may come in: anyone, a partner of all that go, or a partner's partner. */
const enum Kin {
  any,
  near,
  far,
}
type Shape = readonly [out: number, into: number, kin: Kin];

const SHAPES: Shape[] = [
  [0, 1, Kin.any],
  [1, 0, Kin.any],
  [1, 1, Kin.any],
  [1, 2, Kin.any],
  [2, 1, Kin.any],
  [2, 2, Kin.any],
  [1, 1, Kin.near],
  [1, 1, Kin.far],
  [1, 2, Kin.near],
  [2, 1, Kin.near],
  [2, 2, Kin.near],
];

/** Takes some members out of a set and puts others in. */
class Exchange implements Move {
  readonly reach: number;
  readonly isBasic: boolean;
  private readonly rota = new Rota();
  readonly #solution: Solution;
  readonly #random: Random;
  readonly #shape: Shape;
  readonly #partners?: Partners;

  constructor(solution: Solution, random: Random, shape: Shape, partners?: Partners) {
    const [out, into, kin] = (this.#shape = shape);
    this.#solution = solution;
    this.#random = random;
    this.#partners = partners;
    const usable = solution.sets.filter(
      ({ min, max, genes }) => Math.abs(into - out) <= max - min && out + into <= genes.length,
    );
    this.reach = usable.reduce((sum, { genes }) => sum + genes.length, 0);
    this.isBasic = out <= 1 && into <= 1 && kin === Kin.any;
  }

  get bases(): readonly Basis[] {
    return VALUES;
  }

  draw(step: Step): boolean {
    const { sets } = this.#solution;
    const random = this.#random;
    const out = this.#shape[0];
    const into = this.#shape[1];
    const set = sets[sets.length > 1 ? random.pick(sets.length) : 0];
    const size = set.members + into - out;
    if (out > set.members || into > set.absent || size < set.min || size > set.max) return false;
    if (this.isBasic) {
      const members = out ? set.members : 1;
      const pair = this.rota.next(members * (into ? set.absent : 1));
      if (out) step.add(set.genes[pair % members], 0);
      if (into) step.add(set.genes[set.members + Math.floor(pair / members)], 1);
      return true;
    }
    for (let k = 0; k < out + into; k++) {
      const gene =
        k < out
          ? set.drawMember(random)
          : this.#shape[2] === Kin.any
            ? set.drawAbsent(random)
            : this.drawKin(step);
      if (gene < 0 || step.has(gene)) return false;
      step.add(gene, k < out ? 0 : 1);
    }
    return true;
  }

  private drawKin(step: Step): number {
    const partners = this.#partners;
    if (!partners) return -1;
    const gene = this.#shape[2] === Kin.far ? partners.draw(step.genes[0], this.#random) : step.genes[0];
    return partners.drawAbsent(
      gene,
      this.#shape[0] > 1 ? step.genes[1] : -1,
      this.#solution.genes,
      step,
      this.#random,
    );
  }

  observe(step: Step, fromFeasible: boolean): void {
    if (fromFeasible && this.#shape[0] <= 1 && this.#shape[1] <= 1)
      this.#partners?.observe(step, this.#random, this.isBasic);
  }
}

/** The first two put one member in and take one out, even where no set allows it. */
export function setMoves(solution: Solution, random: Random, partners?: Partners): Move[] {
  return solution.sets.length > 0
    ? SHAPES.map((shape) => new Exchange(solution, random, shape, partners))
    : [];
}
