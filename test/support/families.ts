// Generated problems of every kind. Each cost is at least 0, and is minimised.
import { choice, flag, integer, list, permutation, real, subset } from '../../src/index.js';
import { Random } from '../../src/space/random.js';

const range = (count) => [...Array(count).keys()];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const between = (random, least, most) => least + random.below(most - least + 1);
const pointsOf = (random, count) => range(count).map(() => [random.uniform(), random.uniform()]);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** `width` stretches the bounds of numbers, and leaves the optimum where it is. */
const MAKERS = {
  linear(random) {
    const weights = range(between(random, 40, 160)).map(() => 1 + random.below(50));
    return { bits: weights.length, cost: (x) => weights.reduce((total, w, i) => total + w * (1 - x[i]), 0) };
  },
  leading(random) {
    const bits = between(random, 30, 90);
    return { bits, cost: (x) => (x.includes(0) ? bits - x.indexOf(0) : 0) };
  },
  traps(random) {
    const groups = range(between(random, 8, 16));
    const trap = (x, k) => [1, 2, 3, 4, 0][x[4 * k] + x[4 * k + 1] + x[4 * k + 2] + x[4 * k + 3]];
    return { bits: 4 * groups.length, cost: (x) => groups.reduce((total, k) => total + trap(x, k), 0) };
  },
  cut(random) {
    const bits = between(random, 40, 90);
    const edges = range(3 * bits).map(() => [random.below(bits), random.below(bits), 1 + random.below(9)]);
    return { bits, cost: (x) => edges.reduce((total, [i, j, w]) => total + (x[i] === x[j] ? w : 0), 0) };
  },
  knapsack(random) {
    const items = range(between(random, 30, 70)).map(() => [1 + random.below(99), 1 + random.below(99)]);
    const capacity = 0.3 * sum(items.map(([weight]) => weight));
    return {
      bits: items.length,
      cost: (x) => items.reduce((total, [, worth], i) => total + worth * (1 - x[i]), 0),
      violation: (x) => items.reduce((total, [weight], i) => total + weight * x[i], -capacity),
    };
  },
  bowl(random, width) {
    const centre = range(between(random, 3, 6)).map(() => 6 * random.uniform() - 3);
    const gaps = (x) => centre.map((at, i) => x[i] - at);
    return {
      variables: { x: list(centre.length, real(-5 * width, 5 * width)) },
      cost: ({ x }) => sum(gaps(x).map((gap, i) => (1 + i) * gap * gap)) + sum(gaps(x)) ** 2,
    };
  },
  settings(random, width) {
    const [rate, depth] = [10 ** (-4 + 3 * random.uniform()), between(random, 3, 28)];
    const kinds = ['a', 'b', 'c', 'd'];
    const penalties = random.permutation(4);
    return {
      variables: {
        rate: real(1e-5 / width, width, { log: true }),
        depth: integer(1, 30 * width),
        kind: choice(kinds),
        cache: flag(),
      },
      cost: (v) =>
        Math.log10(v.rate / rate) ** 2 +
        Math.abs(v.depth - depth) / 5 +
        penalties[kinds.indexOf(v.kind)] / 2 +
        Number(!v.cache),
    };
  },
  tour(random) {
    const cities = pointsOf(random, between(random, 12, 35));
    const legs = cities.map((a) => cities.map((b) => distance(a, b)));
    return {
      variables: { order: permutation(cities.length) },
      cost: ({ order }) => order.reduce((total, city, i) => total + legs[city][order.at(i - 1)], 0),
    };
  },
  sites(random) {
    const points = pointsOf(random, between(random, 25, 45));
    const legs = points.map((a) => points.map((b) => distance(a, b)));
    const nearest = (row, open) => open.reduce((least, site) => Math.min(least, row[site]), 9);
    return {
      variables: { open: subset(points.length, 6) },
      cost: ({ open }) => legs.reduce((total, row) => total + nearest(row, open), 0),
    };
  },
  colours(random) {
    const nodes = between(random, 20, 45);
    const edges = range(3 * nodes).map(() => [random.below(nodes), random.below(nodes)]);
    return {
      variables: { colour: list(nodes, choice(['red', 'green', 'blue'])) },
      cost: ({ colour }) => edges.reduce((total, [i, j]) => total + Number(colour[i] === colour[j]), 0),
    };
  },
};

export const FAMILIES = Object.keys(MAKERS);

export const generate = (family, instance, width = 1) => MAKERS[family](new Random(instance), width);
