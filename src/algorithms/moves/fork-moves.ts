// The moves of `oneOf` and of lists of varying length. They leave blank genes wherever a field does not apply.
import type { Fork } from '../../space/fork.js';
import { Basis, type Move, type Step, type Terms } from '../../space/moves/move.js';
import type { Random } from '../../space/random.js';
import type { Solution } from './solution.js';

const VALUES = [Basis.values];
/** Draws in search of a step among the fields that apply. A basic move gets more, the more branches and members there are. */
const DRAWS = { least: 16, anArm: 4, most: 1000 };

/** Changes `genes`, or returns false if the fork does not allow that. */
type Change = (fork: Fork, genes: Float64Array, random: Random) => boolean;

class Reshape implements Move {
  readonly reach: number;
  readonly #solution: Solution;
  readonly #random: Random;
  readonly #forks: Fork[];
  readonly #change: Change;
  readonly #genes: Float64Array;

  constructor(
    solution: Solution,
    random: Random,
    forks: Fork[],
    change: Change,
    readonly isBasic: boolean,
  ) {
    this.reach = forks.length;
    this.#solution = solution;
    this.#random = random;
    this.#forks = forks;
    this.#change = change;
    this.#genes = new Float64Array(forks.length > 0 ? solution.genes.length : 0);
  }

  get bases(): readonly Basis[] {
    return VALUES;
  }

  draw(step: Step): boolean {
    const { genes: before, space } = this.#solution;
    const [genes, random] = [this.#genes, this.#random];
    const fork = this.#forks[random.pick(this.reach)];
    if (!fork.selector.appliesIn(before)) return false;
    genes.set(before);
    if (!this.#change(fork, genes, random)) return false;
    this.amend?.(fork, genes, before, random);
    space.blankOut(genes, fork.fields);
    for (let gene = fork.selector.gene; gene < fork.end; gene++)
      if (genes[gene] !== before[gene]) step.add(gene, genes[gene]);
    return step.count > 0;
  }

  protected amend?(fork: Fork, genes: Float64Array, before: Float64Array, random: Random): void;
}

/** Half the time, the new branch takes up where the search last left it. */
class Switch extends Reshape {
  /** NaN for a branch that it has not been in. */
  private readonly left: Float64Array;

  constructor(solution: Solution, random: Random, forks: Fork[]) {
    super(solution, random, forks, (fork, genes) => (fork.switchBranch(genes, random), true), true);
    this.left = new Float64Array(solution.genes.length).fill(NaN);
  }

  protected override amend(fork: Fork, genes: Float64Array, before: Float64Array, random: Random): void {
    const { left } = this;
    for (const { gene, genes: n } of fork.armIn(before)?.fields ?? [])
      left.set(before.subarray(gene, gene + n), gene);
    if (random.pick(2)) return;
    for (const { gene, genes: n } of fork.armIn(genes)?.fields ?? [])
      if (!Number.isNaN(left[gene])) genes.set(left.subarray(gene, gene + n), gene);
  }
}

/** Keeps another move to the fields that apply. */
class Confined implements Move {
  readonly reach: number;
  readonly isBasic: boolean;
  readonly #solution: Solution;
  readonly #draws: number;

  constructor(
    private readonly inner: Move,
    solution: Solution,
  ) {
    ({ reach: this.reach, isBasic: this.isBasic } = inner);
    const arms = inner.isBasic
      ? solution.space.forks.reduce((most, fork) => Math.max(most, fork.arms.length), 0)
      : 0;
    this.#draws = Math.max(DRAWS.least, Math.min(DRAWS.most, DRAWS.anArm * arms));
    this.#solution = solution;
  }

  get bases(): readonly Basis[] {
    return this.inner.bases;
  }

  draw(step: Step): boolean {
    for (let draws = 0; draws < this.#draws; draws++) {
      step.begin(step.move, step.allowance);
      if (!this.inner.draw(step)) return false;
      this.inner.spellOut?.(step);
      if (this.confine(step)) return true;
    }
    return false;
  }

  /** A step of several numbers goes on with those that apply, if they are two or more. Any other needs all its genes. */
  private confine(step: Step): boolean {
    const solution = this.#solution;
    const { count, genes, values } = step;
    let areNumbers = true;
    step.count = 0;
    for (let k = 0; k < count; k++) {
      const field = solution.fieldOf(genes[k]);
      areNumbers &&= field.scale.ordered && field.scale.count > 2;
      if (field.appliesIn(solution.genes)) step.add(genes[k], values[k]);
    }
    return step.count === count || (areNumbers && step.count > 1);
  }

  listLinks(step: Step, directed: boolean, terms: Terms): void {
    this.inner.listLinks?.(step, directed, terms);
  }

  observe(step: Step, fromFeasible: boolean): void {
    this.inner.observe?.(step, fromFeasible);
  }
}

/** The `others`, which change no selector, kept to the fields that apply; and then the moves that do. */
export function withForkMoves(others: Move[], solution: Solution, random: Random): Move[] {
  const { forks } = solution.space;
  if (forks.length === 0) return others;
  const lists = forks.filter(({ isList }) => isList);
  const choices = forks.filter(({ isList, selector }) => !isList && selector.count() > 1);
  const own = [
    new Switch(solution, random, choices),
    new Reshape(solution, random, lists, (fork, genes) => fork.insert(genes, random), true),
    new Reshape(solution, random, lists, (fork, genes) => fork.remove(genes, random), true),
    new Reshape(solution, random, lists, (fork, genes) => fork.carry(genes, random), false),
  ];
  return [...others.map((move) => new Confined(move, solution)), ...own.filter(({ reach }) => reach > 0)];
}
