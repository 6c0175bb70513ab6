// Families of problems on numbers. Each is minimised, has its least value at 0, and is solved at `target`.
import { choice, integer, list, real } from '../../dist/index.mjs';
import { generator } from './instances.mjs';
import { range, sum } from './optima.mjs';

const TIGHT = 1e-8;

const uniformOf = (seed) => {
  const below = generator(seed);
  return () => (below(1e6) + 0.5) / 1e6;
};

/** An orthonormal basis, by Gram–Schmidt. */
function rotation(n, uniform) {
  const rows = [];
  while (rows.length < n) {
    let row = range(n).map(() => uniform() + uniform() + uniform() - 1.5);
    for (const other of rows) {
      const overlap = sum(row, (value, i) => value * other[i]);
      row = row.map((value, i) => value - overlap * other[i]);
    }
    const length = Math.hypot(...row);
    rows.push(row.map((value) => value / length));
  }
  return rows;
}

/** `cost` is least at the origin, which is moved off the middle of the box, and perhaps turned. */
function moved(n, isTurned, cost, reach = 5) {
  const uniform = uniformOf(4000 + n);
  const origin = range(n).map(() => reach * (1.2 * uniform() - 0.6));
  const rows = rotation(n, uniform);
  function fitness({ x }) {
    const z = new Array(n).fill(0);
    for (let i = 0; i < n; i++) {
      if (!isTurned) z[i] = x[i] - origin[i];
      else for (let j = 0; j < n; j++) z[i] += rows[i][j] * (x[j] - origin[j]);
    }
    return cost(z);
  }
  return { variables: { x: list(n, real(-reach, reach)) }, fitness, target: TIGHT };
}

/** The squared error of a `curve` on exact data. */
function fit(bounds, truth, times, curve) {
  const seen = times.map((t) => curve(truth, t));
  return {
    variables: Object.fromEntries(bounds.map(([low, high], i) => [`p${i}`, real(low, high)])),
    fitness: (values) => sum(times, (t, k) => (curve(Object.values(values), t) - seen[k]) ** 2),
    target: TIGHT,
  };
}

/** The first `whole` coordinates are integers, and a choice shifts the optimum of the others. */
function mixed(whole, n, hasChoice, cost) {
  const uniform = uniformOf(6000 + n);
  const origin = range(n).map((i) => (i < whole ? Math.round(12 * uniform() - 6) : 6 * uniform() - 3));
  const kinds = { a: [0.8, 0.4], b: [0, 0], c: [1.5, -0.7], d: [0.3, 1] };
  const variables = { k: list(whole, integer(-10, 10)), x: list(n - whole, real(-5, 5)) };
  function fitness({ k, x, kind = 'b' }) {
    const [loss, shift] = kinds[kind];
    return loss + cost([...k, ...x.map((value) => value + shift)].map((value, i) => value - origin[i]));
  }
  return {
    variables: { ...variables, ...(hasChoice && { kind: choice(Object.keys(kinds)) }) },
    fitness,
    target: TIGHT,
  };
}

const graded = (z, condition, term = (v) => v * v) =>
  sum(z, (value, i) => condition ** (i / (z.length - 1)) * term(value));
const rosenbrock = (z) => sum(z.slice(1), (value, i) => 100 * (value + 1 - (z[i] + 1) ** 2) ** 2 + z[i] ** 2);
const squares = (z) => sum(z, (value) => value * value);
const ripple = (value) => 1 - Math.cos(2 * Math.PI * value);
const runningSums = (z) => z.map((_, i) => sum(z.slice(0, i + 1)));
const steps = (count, step) => range(count).map((k) => (k + 1) * step);

/** The constants of `refining`, `hopping` and `adapting` were chosen on these. */
export const TUNED = {
  'rotated ellipsoid, 10': moved(10, true, (z) => graded(z, 1e6)),
  'Rosenbrock, 8': moved(8, false, rosenbrock),
  'bent cigar, 20': moved(20, true, (z) => z[0] ** 2 + 1e5 * squares(z.slice(1))),
  'different powers, 6': moved(6, true, (z) => sum(z, (v, i) => Math.abs(v) ** (2 + (4 * i) / 5))),
  'log-cosh, 15': moved(15, true, (z) => graded(z, 100, (v) => Math.log(Math.cosh(v)))),
  'sum of kinks, 6': moved(6, true, (z) => graded(z, 30, Math.abs)),
  'stairs, 5': moved(5, true, (z) => graded(z, 30, (v) => Math.round(5 * v) ** 2)),
  'Rastrigin, 4': moved(4, true, (z) => sum(z, (v) => v * v + 10 * ripple(v))),
  'two exponentials, 5': fit(
    [
      [0, 10],
      [0, 5],
      [0, 10],
      [0, 5],
      [-5, 5],
    ],
    [3, 0.4, 5, 2.2, 1],
    steps(30, 0.2),
    ([a, b, c, d, e], t) => a * Math.exp(-b * t) + c * Math.exp(-d * t) + e,
  ),
  'integers in a bowl, 8': mixed(4, 8, false, (z) => graded(z, 100) + sum(z) ** 2),
  'a choice beside a valley, 6': mixed(2, 5, true, (z) => squares(runningSums(z))),
};

/** No constant was chosen on these. */
export const HELD_OUT = {
  'rotated ellipsoid, 50': moved(50, true, (z) => graded(z, 1e3)),
  'scaled bowl, 25': moved(25, false, (z) => graded(z, 1e6)),
  'rotated Rosenbrock, 12': moved(12, true, rosenbrock),
  'ring valley, 2': moved(2, true, ([a, b]) => 1e3 * (Math.hypot(a + 1.5, b) - 1.5) ** 2 + a * a + b * b),
  'softplus walls, 14': moved(14, true, (z) =>
    graded(z, 50, (v) => Math.log1p(Math.exp(2 * v)) - v - Math.LN2),
  ),
  'sharp ridge, 7': moved(7, true, (z) => z[0] ** 2 + 100 * Math.sqrt(squares(z.slice(1)))),
  'largest error, 8': moved(8, false, (z) => Math.max(...runningSums(z).map(Math.abs))),
  'a well in a plateau, 4': moved(4, true, (z) => Math.min(1, graded(z, 10) / 30)),
  'Ackley, 10': moved(
    10,
    true,
    (z) =>
      20 * (1 - Math.exp(-0.2 * Math.sqrt(squares(z) / 10))) + Math.E - Math.exp(1 - sum(z, ripple) / 10),
    20,
  ),
  'Griewank, 12': moved(
    12,
    true,
    (z) => squares(z) / 4000 + 1 - z.reduce((all, v, i) => all * Math.cos(v / Math.sqrt(i + 1)), 1),
    300,
  ),
  'damped wave, 5': fit(
    [
      [0, 5],
      [0, 2],
      [0.5, 8],
      [-3, 3],
      [-2, 2],
    ],
    [2, 0.3, 3.1, 0.8, 0.4],
    steps(40, 0.15),
    ([a, b, c, d, e], t) => a * Math.exp(-b * t) * Math.sin(c * t + d) + e,
  ),
  'logistic growth, 4': fit(
    [
      [0, 200],
      [0, 3],
      [0, 30],
      [-20, 20],
    ],
    [87, 0.6, 11, 3],
    steps(25, 1),
    ([top, rate, middle, floor], t) => floor + top / (1 + Math.exp(rate * (middle - t))),
  ),
  'two peaks, 6': fit(
    [
      [0, 5],
      [0, 10],
      [0.1, 3],
      [0, 5],
      [0, 10],
      [0.1, 3],
    ],
    [2, 3.5, 0.8, 3, 6, 1.3],
    steps(40, 0.25),
    ([a, b, c, d, e, f], t) => a * Math.exp(-(((t - b) / c) ** 2)) + d * Math.exp(-(((t - e) / f) ** 2)),
  ),
  'integers beside Rosenbrock, 9': mixed(3, 9, false, (z) => squares(z.slice(0, 3)) + rosenbrock(z.slice(3))),
  'a choice beside a bowl, 13': mixed(4, 12, true, (z) => graded(z, 1e3) + 3 * sum(z) ** 2),
};
