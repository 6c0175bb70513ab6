import { ALGORITHMS as ALL } from '../../src/algorithms/options.js';
import { Random } from '../../src/space/random.js';

export function oneMax(x: Uint8Array) {
  let ones = 0;
  for (let i = 0; i < x.length; i++) ones += x[i];
  return ones;
}

export function leadingOnes(x: Uint8Array) {
  let ones = 0;
  while (ones < x.length && x[ones] === 1) ones++;
  return ones;
}

export const ONE_MAX_FILE = `export const bits = 20;
export const goal = 'maximize';
export function fitness(x: Uint8Array): number {
  return x.reduce((ones, bit) => ones + bit, 0);
}
`;

/** A file whose fitness runs `statement`, which sits on line 5, from its 26th call on. */
export const failingFile = (statement: string, prefix = '') => `export const bits = 20;
export const goal = 'maximize';
let calls = 0;
export ${prefix}function fitness(x: Uint8Array): any {
  if (++calls > 25) { ${statement} }
  return x.reduce((ones, bit) => ones + bit, 0);
}
`;

export const onesIn = (bits: string) => bits.split('1').length - 1;

/** Seeded standard normal noise. */
export function gaussian(seed: number) {
  const random = new Random(seed, 99);
  return () => Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
}

/** Those that search bits. */
export const ALGORITHMS = ALL.filter((name) => name !== 'cma');
