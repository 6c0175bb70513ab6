// What fitness can be plotted against.
import type { StartEvent } from '../../src/records/events.js';
import { SearchSpace } from '../../src/space/search-space.js';
import { bitName } from './labels.js';
import { category, type Input, laneOf } from './lanes.js';

/** `genesOf` gives what `placeOf` reads; its next call overwrites that. A place is NaN where its input does not apply. */
export function inputsOf({ bits, labels, variables }: StartEvent): {
  inputs: Input[];
  genesOf(bits: Uint8Array): ArrayLike<number>;
} {
  if (!variables) {
    const inputs = Array.from({ length: bits }, (_, bit) => category(bitName(bit, labels), ['0', '1'], bit));
    return { inputs, genesOf: (string) => string };
  }
  const space = new SearchSpace(variables);
  const genes = new Float64Array(space.genes);
  return {
    inputs: space.fields.flatMap((field) =>
      laneOf(field)
        .inputs(field)
        .map((input) =>
          field.guard
            ? { ...input, placeOf: (own) => (field.appliesIn(own) ? input.placeOf(own) : NaN) }
            : input,
        ),
    ),
    genesOf(string) {
      space.read(string, genes);
      return space.normalised(genes);
    },
  };
}
