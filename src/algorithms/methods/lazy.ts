import { restoreFields, saveFields } from '../../space/fields.js';
import type { Random } from '../../space/random.js';

/** A large part of a method that most runs never need. It is made at first use, and saved only from then on. */
export class Lazy<Part extends object> {
  made?: Part = undefined;

  /** `random` is the generator that `make` may draw from. */
  constructor(
    private readonly make: () => Part,
    private readonly random: Random,
  ) {}

  get(): Part {
    return (this.made ??= this.make());
  }

  drop(): void {
    this.made = undefined;
  }

  save(): unknown {
    return this.made && saveFields(this.made);
  }

  restore(saved: unknown): void {
    if (!saved) return this.drop();
    // The restored generator has already made the draws of `make`.
    const state = this.random.state.slice();
    restoreFields(this.get(), saved);
    this.random.state.set(state);
  }
}
