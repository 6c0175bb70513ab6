// The same problem with cumulation: a probability moves only after its steps have agreed for a while,
// so bits without a signal wait near 1/2. Run both files and compare the heat maps.
import * as leadingOnes from './leading-ones';

export const { bits, goal, target } = leadingOnes;
export const options = { ...leadingOnes.options, cumulation: true };
export const fitness = leadingOnes.fitness;
