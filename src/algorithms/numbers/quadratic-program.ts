import { Cholesky, dot } from './cholesky.js';

/** normal · step ≤ room. */
export interface Limit {
  normal: Float64Array;
  room: number;
}

export interface Solution {
  step: Float64Array;
  /** The Lagrange multiplier of each limit. */
  prices: Float64Array;
}

/** A limit whose normal has less than this share outside the span of the active ones depends on them. */
const DEPENDENT = 1e-12;
/** Rounding may break a limit by this share of the step's size. */
const SLACK = 1e-11;

/**
 * The step that minimises slope · step + ½ stepᵀ L Lᵀ step within `limits` and the box from `low` to `high`, or
 * undefined if there is none. It is the dual method of Goldfarb and Idnani (1983), in the coordinates u = Lᵀ step.
 */
export function solveQuadratic(
  factor: Cholesky,
  slope: Float64Array,
  limits: readonly Limit[],
  low: Float64Array,
  high: Float64Array,
): Solution | undefined {
  const n = slope.length;
  const u = slope.map((value) => -value);
  factor.solveLower(u);
  // An id counts the limits, then each number's low and high bounds.
  const active: { id: number; normal: Float64Array; price: number }[] = [];
  let gram: Cholesky | undefined;
  const overlapsOf = (normal: Float64Array, count: number): Float64Array =>
    Float64Array.from({ length: count }, (_, k) => dot(active[k].normal, 0, normal, 0, n));
  const appendToGram = (k: number): void => {
    const square = dot(active[k].normal, 0, active[k].normal, 0, n);
    gram?.append(overlapsOf(active[k].normal, k), square, DEPENDENT * square);
  };

  for (let round = 0; round < 4 * (n + limits.length) + 10; round++) {
    const step = u.slice();
    factor.solveUpper(step);
    const { id, excess: first } = mostBroken(step, limits, low, high, active);
    if (id < 0) return finish(step, active, limits.length, low, high);

    const bound = id - limits.length;
    const normal = bound < 0 ? limits[id].normal.slice() : new Float64Array(n);
    if (bound >= 0) normal[bound >> 1] = bound & 1 ? 1 : -1;
    const square = factor.solveLower(normal);
    gram ??= new Cholesky(n + 1);
    for (let excess = first, price = 0; ;) {
      const shares = overlapsOf(normal, active.length);
      gram.solve(shares);
      const free = normal.slice();
      active.forEach((each, k) => each.normal.forEach((value, i) => (free[i] -= shares[k] * value)));
      const freedom = dot(free, 0, free, 0, n);
      let length = freedom > DEPENDENT * square && active.length < n ? excess / freedom : Infinity;
      let leaving = -1;
      for (let k = 0; k < active.length; k++)
        if (shares[k] > 0 && active[k].price / shares[k] < length)
          [length, leaving] = [active[k].price / shares[k], k];
      if (!Number.isFinite(length)) return undefined;
      for (let i = 0; i < n; i++) u[i] -= length * free[i];
      active.forEach((each, k) => (each.price -= length * shares[k]));
      price += length;
      excess -= length * freedom;
      if (leaving < 0) {
        appendToGram(active.push({ id, normal, price }) - 1);
        break;
      }
      active.splice(leaving, 1);
      for (gram.size = leaving; gram.size < active.length;) appendToGram(gram.size);
    }
  }
  return undefined;
}

function mostBroken(
  step: Float64Array,
  limits: readonly Limit[],
  low: Float64Array,
  high: Float64Array,
  active: readonly { id: number }[],
): { id: number; excess: number } {
  const n = step.length;
  const worst = { id: -1, excess: 0 };
  let greatest = SLACK * Math.sqrt(dot(step, 0, step, 0, n));
  const offer = (id: number, excess: number, length: number): void => {
    if (!(excess > greatest * length) || active.some((each) => each.id === id)) return;
    [worst.id, worst.excess, greatest] = [id, excess, excess / length];
  };
  limits.forEach(({ normal, room }, id) =>
    offer(id, dot(normal, 0, step, 0, n) - room, Math.sqrt(dot(normal, 0, normal, 0, n))),
  );
  for (let i = 0; i < n; i++) {
    offer(limits.length + 2 * i, low[i] - step[i], 1);
    offer(limits.length + 2 * i + 1, step[i] - high[i], 1);
  }
  return worst;
}

/** A step to a bound ends exactly on it. */
function finish(
  step: Float64Array,
  active: readonly { id: number; price: number }[],
  count: number,
  low: Float64Array,
  high: Float64Array,
): Solution {
  const prices = new Float64Array(count);
  for (const { id, price } of active) {
    const bound = id - count;
    if (bound < 0) prices[id] = price;
    else step[bound >> 1] = (bound & 1 ? high : low)[bound >> 1];
  }
  return { step, prices };
}
