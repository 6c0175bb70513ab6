// Dynamic programming on a `SumModel` (bucket elimination). Unlike single flips, it is not misled by a trap.
import type { Random } from '../../../space/random.js';
import type { SumModel } from './sum-model.js';

/** When no bit can be eliminated, this share of those left is held, the most connected ones likeliest. */
const HELD_SHARE = 0.04;

/** The bits in the order of their elimination, each with the later ones that its best value depends on. */
export interface Plan {
  scopes: number[][];
  /** Whether it holds no bit, and so finds the model's optimum. */
  isWhole: boolean;
  /** The entries of all its tables. */
  size: number;
}

/** No bit depends on more than `width` others. Bits that would are held at their present values. */
export function planElimination({ partners }: SumModel, width: number, random: Random): Plan {
  const links = partners.map((list) => new Set(list));
  const held = new Set<number>();
  const scopes: number[][] = [];
  const remove = (bit: number): void => links[bit].forEach((other) => links[other].delete(bit));
  let left = random.shuffle([...links.keys()]);
  for (let limit = 0; left.length > 0;) {
    const count = left.length;
    left = left.filter((bit) => {
      if (links[bit].size > limit) return true;
      scopes.push([bit, ...links[bit]]);
      remove(bit);
      for (const a of links[bit]) for (const b of links[bit]) if (a !== b) links[a].add(b);
      return false;
    });
    if (left.length < count) continue;
    if (limit++ < width) continue;
    const ranked = left
      .map((bit) => [bit, links[bit].size * (0.5 + random.uniform())])
      .sort((a, b) => b[1] - a[1]);
    for (const [bit] of ranked.slice(0, Math.ceil(HELD_SHARE * count))) {
      held.add(bit);
      remove(bit);
    }
    left = left.filter((bit) => !held.has(bit));
    limit = width >> 1;
  }
  const free = scopes.map((scope) => scope.filter((bit) => !held.has(bit)));
  return {
    scopes: free,
    isWhole: held.size === 0,
    size: free.reduce((sum, { length }) => sum + (1 << length), 0),
  };
}

/** Sets the plan's bits in `flips` to their best values. */
export function eliminate({ sets, weights, bits }: SumModel, { scopes }: Plan, flips: Uint8Array): void {
  const turns = new Int32Array(bits).fill(scopes.length);
  scopes.forEach(([bit], turn) => (turns[bit] = turn));
  const firstTurnOf = (set: number[]): number =>
    set.reduce((first, bit) => Math.min(first, turns[bit]), scopes.length);
  const terms = Array.from({ length: scopes.length + 1 }, (): number[] => []);
  const messages = terms.map((): [scope: number[], costs: Float64Array][] => []);
  sets.forEach((set, term) => {
    if (set.every((bit) => turns[bit] < scopes.length || flips[bit] === 1))
      terms[firstTurnOf(set)].push(term);
  });

  const choices = scopes.map((scope, turn) => {
    const costs = new Float64Array(1 << scope.length);
    const maskOf = (set: number[]): number =>
      set.reduce((mask, bit) => (turns[bit] < scopes.length ? mask | (1 << scope.indexOf(bit)) : mask), 0);
    for (const term of terms[turn]) costs[maskOf(sets[term])] += weights[term];
    for (let bit = 1; bit < costs.length; bit *= 2)
      for (let mask = bit; mask < costs.length; mask = (mask + 1) | bit) costs[mask] += costs[mask ^ bit];
    for (const [from, table] of messages[turn].splice(0)) addTable(costs, scope, table, from);

    const least = new Float64Array(costs.length / 2);
    const choice = new Uint8Array(least.length);
    for (let rest = 0; rest < least.length; rest++) {
      choice[rest] = Number(costs[2 * rest + 1] < costs[2 * rest]);
      least[rest] = costs[2 * rest + choice[rest]];
    }
    messages[firstTurnOf(scope.slice(1))].push([scope.slice(1), least]);
    return choice;
  });
  for (let turn = scopes.length - 1; turn >= 0; turn--) {
    const [bit, ...rest] = scopes[turn];
    flips[bit] = choices[turn][rest.reduce((mask, other, k) => mask | (flips[other] << k), 0)];
  }
}

/** Adds a table over some of the bits of `scope`. */
function addTable(costs: Float64Array, scope: number[], table: Float64Array, from: number[]): void {
  const strides = scope.map((bit) => (from.includes(bit) ? 1 << from.indexOf(bit) : 0));
  const places = new Int32Array(costs.length);
  costs[0] += table[0];
  for (let mask = 1; mask < costs.length; mask++) {
    places[mask] = places[mask & (mask - 1)] | strides[31 - Math.clz32(mask & -mask)];
    costs[mask] += table[places[mask]];
  }
}
