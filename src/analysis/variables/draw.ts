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
  const given = [...chances];
  for (const field of space.fields) {
    const share = field.chanceOfApplying(chances);
    for (let cell = field.cell; share > 0 && cell < field.cell + field.cells; cell++) given[cell] /= share;
    if (share > 0) field.drawByChances(given, random, genes);
    else field.draw(random, genes);
  }
  return genes;
}
