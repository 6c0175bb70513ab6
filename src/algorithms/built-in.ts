import { restoreFields, saveFields } from '../space/fields.js';
import type { Population } from '../space/population.js';
import type { CompleteAlgorithm } from './algorithm.js';
import type { Model } from './model.js';

/** Saves every field by its name, except `#private` ones, which is where settings and scratch space belong. */
export abstract class BuiltIn implements CompleteAlgorithm {
  /** Raise it when a field is renamed or changes its meaning, or when a seed gives other strings. */
  abstract get stateVersion(): number;
  abstract ask(): Population;
  abstract tell(costs: Float64Array, violations: Float64Array): void;
  abstract model(): Model;

  hasConverged(): boolean {
    return false;
  }

  save(): unknown {
    return saveFields(this);
  }

  restore(saved: unknown): void {
    restoreFields(this, saved);
  }
}
