import type { Scores } from '../../algorithms/ranking.js';
import type { Field } from '../../space/field.js';
import type { Dominance, Effect, VariableEffect } from '../reports.js';
import type { Scorer } from '../scorer.js';
import { type Line, Tally, type TallySettings } from './tally.js';

/** One field's effect on the fitness of feasible solutions and, apart from that, on the violation. */
export class Tallies {
  readonly fitness: Tally;
  readonly violation?: Tally;
  /** Of the last line; NaN where infeasible. */
  costs = new Float64Array(0);
  leastViolation = Infinity;

  constructor(
    readonly field: Field,
    private readonly count: number,
    private readonly valueOf: (candidate: number) => unknown,
    settings: Settings,
  ) {
    this.fitness = new Tally(field, count, settings.fitness);
    if (settings.violation) this.violation = new Tally(field, count, settings.violation);
  }

  add({ length, candidates, numbers }: Omit<Line, 'costs'>, { costs, violations }: Scores): void {
    if (this.costs.length < length) this.costs = new Float64Array(length);
    for (let i = 0; i < length; i++) {
      this.costs[i] = violations[i] > 0 ? NaN : costs[i];
      this.leastViolation = Math.min(this.leastViolation, violations[i]);
    }
    this.fitness.add({ length, candidates, numbers, costs: this.costs });
    this.violation?.add({ length, candidates, numbers, costs: violations });
  }

  report(): VariableEffect {
    const { field, count, valueOf, fitness, violation } = this;
    const effectOf = (tally: Tally): Effect =>
      field.guard && this.costs.length === 0 && field.count() > 1
        ? { kind: 'absent' }
        : tally.effect(valueOf);
    return {
      name: field.name,
      kind: field.variable.kind as VariableEffect['kind'],
      ...(count > 0 && count < field.scale.count && field.isScalar && { tried: count }),
      fitness: effectOf(fitness),
      ...(violation && { violation: effectOf(violation) }),
    };
  }
}

export type Settings = { fitness: TallySettings; violation?: TallySettings };

export function settingsOf({ bits, sign, constrained }: Scorer): Settings {
  return {
    fitness: { bits, sign, largest: 0 },
    ...(constrained && { violation: { bits, sign: 1, largest: 0 } }),
  };
}

/** Only a bit that is a whole variable is flipped. */
export function dominanceIn(all: Tallies[], bits: number, of: 'fitness' | 'violation'): Dominance[] {
  const dominance = new Array<Dominance>(bits).fill('unflipped');
  for (const { field, [of]: tally } of all)
    if (tally && field.isScalar && field.bits === 1 && !field.guard) dominance[field.from] = tally.dominance;
  return dominance;
}
