import type { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import { createSampler } from '../sampling.js';

/** For a frame without chances: each call gives the solution that a string of independent bits stands for. */
export function createDrawFromBits(
  space: SearchSpace,
  probabilities: number[],
  random: Random,
): () => Float64Array {
  const sample = createSampler(probabilities, 1, random);
  return () => {
    const genes = new Float64Array(space.genes);
    space.read(sample().at(0), genes);
    return genes;
  };
}

/** A valid solution, from the chance of each cell. */
export function drawFromChances(space: SearchSpace, chances: number[], random: Random): Float64Array {
  const genes = new Float64Array(space.genes);
  for (const field of space.fields) field.drawByChances(chances, random, genes);
  return genes;
}
