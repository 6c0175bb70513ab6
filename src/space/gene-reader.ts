// Reads the genes of one string after another. Most of a search's strings differ from the last in a few variables.
import type { SearchSpace } from './search-space.js';

/** With fewer fields, reading them all is as quick as finding those that changed. */
const MANY_FIELDS = 64;
/** Bits that are compared at once, as one double. Eight bytes of 0 and 1 never make a NaN or a negative zero. */
const WORD = 8;

/** Every call gives the same array, which the caller must not change. */
export type GeneReader = (string: ArrayLike<number>, offset?: number) => Float64Array;

export function createGeneReader(space: SearchSpace): GeneReader {
  const { fields, bits } = space;
  const genes = new Float64Array(space.genes);
  const readAll: GeneReader = (string, offset) => (space.read(string, genes, offset), genes);
  // Whether a field is read depends on the selectors before it.
  if (fields.length < MANY_FIELDS || space.forks.length > 0) return readAll;

  const words = Math.ceil(bits / WORD);
  const [now, before] = [new Float64Array(words), new Float64Array(words)];
  const bytes = new Uint8Array(now.buffer);
  const ends = Int32Array.from(fields, ({ from, bits: own }) => from + own);
  readAll(bytes);
  return (string, offset = 0) => {
    if (string.length === bits) bytes.set(string);
    else if (string instanceof Uint8Array) bytes.set(string.subarray(offset, offset + bits));
    else for (let bit = 0; bit < bits; bit++) bytes[bit] = string[offset + bit];
    for (let word = 0, f = 0; word < words; word++) {
      if (now[word] === before[word]) continue;
      before[word] = now[word];
      while (f < ends.length && ends[f] <= WORD * word) f++;
      for (; f < fields.length && fields[f].from < WORD * (word + 1); f++) fields[f].read(bytes, genes, 0);
    }
    return genes;
  };
}
