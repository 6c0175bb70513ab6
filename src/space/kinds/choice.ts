import { checkArgumentCount, demand } from '../arguments.js';
import type { ChanceOf, Declared, FieldKind, NamedChances, Reader } from '../field.js';
import { shownItems } from '../items.js';
import { MAX_CHOICES } from '../limits.js';
import { Scale } from '../scale.js';
import { SCALAR, ScalarField } from './scalar.js';
import { itemChances, itemsOf, lookUp } from './shared.js';

export interface ChoiceVariable<T = unknown> extends Declared<T> {
  kind: 'choice';
  choices: readonly T[];
}

/** One of the given values. */
export function choice<const T>(choices: readonly T[]): ChoiceVariable<T> {
  checkArgumentCount('choice(values)', arguments.length, "Give one list, such as choice(['a', 'b']).");
  demand(
    Array.isArray(choices) && choices.length > 0,
    "choice needs a list of values, such as choice(['a', 'b']).",
  );
  return { kind: 'choice', choices: itemsOf('choice', choices, MAX_CHOICES) as T[] };
}

export const CHOICE: FieldKind<ChoiceVariable> = {
  ...SCALAR,
  name: 'choice',
  itemsAt: 'choices',
  redeclare: ({ choices }) => choice(choices),
  createField(variable, place) {
    const { choices } = variable;
    return new ChoiceField(
      variable,
      place,
      place.scale ?? new Scale(choices.length, (level) => choices[level]),
    );
  },
};

class ChoiceField extends ScalarField<ChoiceVariable> {
  override createListReader(length: number): Reader {
    return lookUp(this.variable.choices, this.gene, length);
  }

  store(value: unknown, genes: Float64Array): void {
    genes[this.gene] = this.levelAmong(this.variable.choices, value);
  }

  nameChances(chanceOf: ChanceOf): NamedChances {
    return itemChances(this.variable.choices, this, chanceOf);
  }

  valueNames(): string[] {
    const shown = shownItems(this.variable.choices);
    return this.binNames((level) => shown[level]);
  }
}
