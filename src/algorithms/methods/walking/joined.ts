import type { SearchSpace } from '../../../space/search-space.js';

/** The string with the changes that led from `base` to both `one` and `other`. Undefined if they clash, or give no valid solution. */
export function joined(
  space: SearchSpace,
  ...strings: [base: Uint8Array, one: Uint8Array, other: Uint8Array]
): Uint8Array | undefined {
  const genesOf = (string: Uint8Array): Float64Array => {
    const genes = new Float64Array(space.genes);
    space.read(string, genes);
    return genes;
  };
  const [base, one, other] = strings.map(genesOf);
  if (base.some((value, gene) => one[gene] !== value && other[gene] !== value)) return undefined;
  const both = one.map((value, gene) => (value === base[gene] ? other[gene] : value));
  const string = new Uint8Array(space.bits);
  space.write(both, string);
  space.tidy(string);
  return genesOf(string).every((value, gene) => value === both[gene]) ? string : undefined;
}
