// Tuning problems whose scores are noisy. Each is minimised: `excess` is the true distance from the optimum, which scores `least`.
import { choice, flag, integer, real } from '../../dist/index.mjs';
import { range, sum } from './optima.mjs';

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const additive = (deviation) => (value, random) => value + deviation * normal(random);
const relative = (share) => (value, random) => value * (1 + share * normal(random));
/** A timing is never early, and one in ten is held up for long. */
const timing = (share) => (value, random) =>
  value * (1 - share * Math.log(1 - random()) * (random() < 0.1 ? 8 : 1));

const reals = (count, min, max) => Object.fromEntries(range(count).map((i) => [`x${i}`, real(min, max)]));
const shifted = (values) => Object.values(values).map((value, i) => value - 0.55 * Math.sin(2.4 * i + 1));
const octaves = (value, best) => Math.log2(value / best);
/** One cost that falls with a setting and one that rises, less their least sum. */
const tradeOff = (value, best) => value / best + best / value - 2;

/** The constants for noise were chosen on these. */
export const TUNED = {
  'server, 6 mixed, 5%': {
    variables: {
      pool: integer(1, 48),
      page: integer(8, 2048, { log: true }),
      fill: real(0.2, 1),
      index: choice(['list', 'tree', 'hash', 'trie']),
      pinned: flag(),
      depth: integer(1, 10),
    },
    excess: ({ pool, page, fill, index, pinned, depth }) =>
      12 * octaves(pool, 14) ** 2 +
      4 * octaves(page, 256) ** 2 +
      150 * (fill - 0.65) ** 2 +
      { list: 40, tree: 8, hash: 0, trie: 20 }[index] +
      (pinned ? 0 : 10) +
      (depth - 7) ** 2,
    least: 100,
    noise: relative(0.05),
  },
  'skewed bowl, 4 reals, additive': {
    variables: reals(4, -1, 1),
    excess: (values) => sum(range(4), (i) => sum(shifted(values).slice(0, i + 1)) ** 2),
    noise: additive(0.15),
  },
  'kernel, 4 mixed, timing': {
    variables: {
      tile: integer(4, 512, { log: true }),
      threads: integer(1, 24),
      ahead: real(0, 1),
      layout: choice(['rows', 'columns', 'blocks']),
    },
    excess: ({ tile, threads, ahead, layout }) =>
      3 * tradeOff(tile, layout === 'blocks' ? 48 : 20) +
      8 * tradeOff(threads, 9) +
      12 * (ahead - 0.3) ** 2 +
      { rows: 2, columns: 7, blocks: 0 }[layout],
    least: 20,
    noise: timing(0.04),
  },
  'training, 5 mixed, additive': {
    variables: {
      rate: real(1e-5, 1, { log: true }),
      decay: real(1e-6, 0.1, { log: true }),
      dropout: real(0, 0.8),
      width: integer(8, 512, { log: true }),
      unit: choice(['relu', 'tanh', 'gelu']),
    },
    excess: ({ rate, decay, dropout, width, unit }) =>
      0.5 *
      Math.tanh(
        0.015 * octaves(rate * Math.sqrt(width), 0.05) ** 2 +
          0.002 * octaves(decay, 3e-4) ** 2 +
          0.6 * (dropout - 0.25) ** 2 +
          0.015 * octaves(width, 128) ** 2 +
          { relu: 0.02, tanh: 0.08, gelu: 0 }[unit],
      ),
    least: 0.08,
    noise: additive(0.01),
  },
  'cone, 8 reals, 10%': {
    variables: reals(8, -1, 1),
    excess: (values) => Math.hypot(...shifted(values).map((value, i) => value * (1 + i / 3))),
    least: 1,
    noise: relative(0.1),
  },
};

export const HELD_OUT = {
  'database, 7 mixed, timing': {
    variables: {
      cache: integer(16, 8192, { log: true }),
      writers: integer(1, 16),
      batch: integer(1, 1000, { log: true }),
      bloom: real(0, 20),
      codec: choice(['none', 'fast', 'tight']),
      direct: flag(),
      mapped: flag(),
    },
    excess: ({ cache, writers, batch, bloom, codec, direct, mapped }) =>
      2 * octaves(cache, 1024) ** 2 +
      15 * tradeOff(writers, 5) +
      1.5 * octaves(batch * writers, 300) ** 2 +
      0.1 * (bloom - 11) ** 2 +
      { none: 9, fast: 0, tight: 14 }[codec] +
      (direct ? (mapped ? 18 : 0) : 6),
    least: 60,
    noise: timing(0.05),
  },
  'Branin, 2 reals, additive': {
    variables: { x: real(-5, 10), y: real(0, 15) },
    excess: ({ x, y }) =>
      (y - (5.1 * x * x) / (4 * Math.PI ** 2) + (5 * x) / Math.PI - 6) ** 2 +
      10 * (1 - 1 / (8 * Math.PI)) * (Math.cos(x) + 1),
    noise: additive(2),
  },
  'stock levels, 5 integers, 3%': {
    variables: Object.fromEntries(range(5).map((i) => [`s${i}`, integer(0, 60)])),
    excess: (values) =>
      sum(
        Object.values(values).map((level, i) => (level - 14 - 7 * i) / 12),
        (over) => 10 * (Math.exp(-over) + over - 1),
      ),
    least: 80,
    noise: relative(0.03),
  },
  'controller, 3 reals, 15%': {
    variables: {
      p: real(0.01, 100, { log: true }),
      i: real(0.001, 10, { log: true }),
      d: real(0, 2),
    },
    excess: ({ p, i, d }) =>
      Math.log1p(0.3 * octaves(p, 3) ** 2 + 0.2 * octaves(i / p, 0.1) ** 2) + 2 * Math.abs(d - 0.6) ** 1.5,
    least: 1,
    noise: relative(0.15),
  },
  'well, 6 reals, additive': {
    variables: reals(6, -1, 1),
    excess: (values) => 1 - Math.exp(-sum(shifted(values), (value) => value * value) / 1.5),
    noise: additive(0.04),
  },
  'compiler, 8 flags and 2 numbers, timing': {
    variables: {
      ...Object.fromEntries(range(8).map((i) => [`f${i}`, flag()])),
      inline: integer(10, 1000, { log: true }),
      hot: real(0, 1),
    },
    excess: (values) =>
      sum(range(8), (i) => (values[`f${i}`] === (i % 3 === 0) ? 0 : 8 / (1 + i))) +
      octaves(values.inline, 220) ** 2 +
      15 * (values.hot - 0.8) ** 2,
    least: 50,
    noise: timing(0.02),
  },
};

/** The function that a search is given. */
export const measured =
  ({ excess, least = 0, noise }, random = () => Math.random()) =>
  (values) =>
    noise(least + excess(values), random);
