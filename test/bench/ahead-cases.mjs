// Problems on which asking ahead is judged. Each is minimised, and has 0 as its optimum or as a bound.
import { list, permutation, real, subset } from '../../dist/index.mjs';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const drawn = (count, seed) =>
  Array.from({ length: count }, () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647);

const towns = drawn(60, 123_457);
const distance = (a, b) => Math.hypot(towns[2 * a] - towns[2 * b], towns[2 * a + 1] - towns[2 * b + 1]);
const [hours, worth, weights] = [7654321, 991_331, 55_555].map((seed) => drawn(60, seed));
const couplings = drawn(180, 424_243);

export const CASES = {
  'OneMax, 100 bits': { bits: 100, fitness: (x) => 100 - sum(x) },
  'a spin glass, 60 bits': {
    bits: 60,
    fitness: (x) =>
      sum(
        couplings.map((c, k) =>
          Number((x[k % 60] === x[(k + [1, 7, 19][Math.floor(k / 60)]) % 60]) === c < 0.5),
        ),
      ),
  },
  'a knapsack, 60 items': {
    variables: { items: subset(60) },
    violation: ({ items }) => sum(items.map((item) => weights[item])) - 8,
    fitness: ({ items }) => sum(worth) - sum(items.map((item) => worth[item])),
  },
  'a tour, 30 towns': {
    variables: { tour: permutation(30) },
    fitness: ({ tour }) => sum(tour.map((town, k) => distance(town, tour[(k + 1) % 30]))),
  },
  'a schedule, 20 jobs': {
    variables: { order: permutation(20) },
    fitness: ({ order }) => {
      let time = 0;
      return sum(order.map((job) => worth[job] * Math.max(0, (time += hours[job]) - 6 * weights[job])));
    },
  },
  'Rosenbrock, 5 numbers': {
    variables: { x: list(5, real(-2, 3)) },
    fitness: ({ x }) => sum(x.slice(1).map((next, i) => 100 * (next - x[i] ** 2) ** 2 + (1 - x[i]) ** 2)),
  },
  'Rastrigin, 6 numbers': {
    variables: { x: list(6, real(-4, 6)) },
    fitness: ({ x }) => sum(x.map((at) => at * at + 10 - 10 * Math.cos(2 * Math.PI * at))),
  },
};
