import { checkArgumentCount } from '../arguments.js';
import type { ChanceOf, Declared, FieldKind, NamedChances } from '../field.js';
import { Coins, type Part } from '../models/part.js';
import type { Random } from '../random.js';
import { YES_OR_NO } from '../scale.js';
import { SCALAR, ScalarField } from './scalar.js';

export interface FlagVariable extends Declared<boolean> {
  kind: 'flag';
}

/** True or false. */
export function flag(): FlagVariable;
export function flag(...given: unknown[]): FlagVariable {
  // `Array.from({ length }, flag)` passes undefined and an index.
  if (given[0] !== undefined) checkArgumentCount('flag()', given.length);
  return { kind: 'flag' };
}

export const FLAG: FieldKind<FlagVariable> = {
  ...SCALAR,
  name: 'flag',
  redeclare: () => flag(),
  createField: (variable, place) => new FlagField(variable, place, YES_OR_NO, 1),
};

/** It has one cell, for true. */
class FlagField extends ScalarField<FlagVariable> {
  store(value: unknown, genes: Float64Array): void {
    genes[this.gene] = this.levelAmong([false, true], value);
  }

  nameChances(chanceOf: ChanceOf): NamedChances {
    return chanceOf(this, 0);
  }

  valueNames(): string[] {
    return ['true'];
  }

  override cellLabels(): string[] {
    return [this.name];
  }

  override drawByChances(chances: readonly number[], random: Random, genes: Float64Array): void {
    genes[this.gene] = Number(random.uniform() < chances[this.cell]);
  }

  override tally(
    genes: Float64Array,
    cells: Float64Array | Uint8Array,
    weight: number,
    offset: number,
  ): void {
    cells[offset + this.cell] += weight * genes[this.gene];
  }

  override createModel(first: number): Part {
    return new Coins(this, first, 1);
  }
}
