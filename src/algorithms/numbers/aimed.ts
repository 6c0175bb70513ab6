import type { Random } from '../../space/random.js';
import { Lazy } from '../methods/lazy.js';
import type { Numbers } from './numbers.js';

/** A search of numbers, which is made anew for a solution in which other numbers apply. */
export class Aimed<Part extends object> extends Lazy<Part> {
  /** Those that apply in the solution that it was last aimed at. */
  numbers: Numbers;
  private aim?: Float64Array;

  constructor(
    private readonly all: Numbers,
    make: (numbers: Numbers) => Part,
    random: Random,
  ) {
    super(() => make(this.numbers), random);
    this.numbers = all;
  }

  /** Returns whether that has changed its numbers. */
  aimAt(string: Uint8Array): boolean {
    const { space } = this.all;
    if (!space?.forks.length) return false;
    space.read(string, (this.aim = new Float64Array(space.genes)));
    const numbers = this.all.applyingIn(this.aim);
    if (numbers.genes.join() === this.numbers.genes.join()) return false;
    this.numbers = numbers;
    this.drop();
    return true;
  }

  override save(): unknown {
    return this.all.space?.forks.length ? { aim: this.aim?.slice(), part: super.save() } : super.save();
  }

  override restore(saved: unknown): void {
    if (!this.all.space?.forks.length) return super.restore(saved);
    const { aim, part } = saved as { aim?: Float64Array; part: unknown };
    this.aim = aim?.slice();
    this.numbers = aim ? this.all.applyingIn(aim) : this.all;
    this.drop();
    super.restore(part);
  }
}
