// Generated problems with several objectives, which play no part in tuning. Each makes a problem and what is known of its front.
import { choice, flag, integer, permutation, real } from '../../dist/index.mjs';
import {
  added,
  frontOfOrders,
  frontOfSum,
  frontWithin,
  knownOf,
  REFERENCE,
  unbeaten,
} from './front-optima.mjs';
import { generator } from './instances.mjs';
import { range, shuffled, sum } from './optima.mjs';

/** A curved front is sampled at this many points, which lose far less than a front of 1,000 must. */
const SAMPLES = 100_000;

const amounts = (count, most, below) => range(count).map(() => 1 + below(most));
const between = (low, high, below) => low + ((high - low) * below(1e6)) / 1e6;
const total = (points) => points.reduce(added);
const minimizing = (...names) => Object.fromEntries(names.map((name) => [name, 'minimize']));
const maximizing = (...names) => Object.fromEntries(names.map((name) => [name, 'maximize']));
const alongCurve = (costsAt) => knownOf(unbeaten(range(SAMPLES + 1).map((i) => costsAt(i / SAMPLES))));
const unitBox = (count, volume) => ({ ideal: Array(count).fill(0), nadir: Array(count).fill(1), volume });

export const flipped = (goal, values) =>
  Object.values(goal).map((each, k) => (each === 'minimize' ? values[k] : -values[k]));

function family(space, goal, costsOf, known) {
  const names = Object.keys(goal);
  function fitness(x) {
    const values = flipped(goal, costsOf(x));
    return Object.fromEntries(names.map((name, k) => [name, values[k]]));
  }
  return { problem: { ...space, goal, fitness }, known };
}

/** Blocks of scattered bits. `blockOf` makes the function that gives one block's costs from its bits. */
function inBlocks(goal, count, size, below, blockOf) {
  const places = shuffled(count * size, below);
  const tables = range(count).map(() => {
    const costsOf = blockOf();
    return range(2 ** size).map((code) => costsOf(range(size).map((i) => (code >> i) & 1)));
  });
  const codeOf = (x, block) => sum(range(size), (i) => x[places[block * size + i]] << i);
  const costsOf = (x) => total(tables.map((table, block) => table[codeOf(x, block)]));
  return family({ bits: count * size }, goal, costsOf, knownOf(frontOfSum(tables)));
}

/** `costsOf` gets an item, and the items up to and including it. */
function inOrder(goal, size, costsOf) {
  const ofOrder = ({ order }) => total(order.map((item, place) => costsOf(item, order.slice(0, place + 1))));
  return family(
    { variables: { order: permutation(size) } },
    goal,
    ofOrder,
    knownOf(frontOfOrders(size, costsOf)),
  );
}

/** Numbers with ranges of their own, which `costsOf` and `violation` see as shares from 0 to 1. */
function onNumbers(goal, count, below, costsOf, known, violation) {
  const ranges = range(count).map(() => ({ low: below(21) - 10, width: 1 + below(40) }));
  const variables = Object.fromEntries(ranges.map(({ low, width }, i) => [`x${i}`, real(low, low + width)]));
  const sharesOf = (values) => ranges.map(({ low, width }, i) => (values[`x${i}`] - low) / width);
  const space = { variables, ...(violation && { violation: (values) => violation(sharesOf(values)) }) };
  return family(space, goal, (values) => costsOf(sharesOf(values)), known);
}

/** The squared distance of all but the first `free` shares from a point inside their ranges. */
function offCentre(count, free, below) {
  const centre = range(count - free).map(() => between(0.15, 0.85, below));
  return (x) => sum(centre, (value, i) => (x[free + i] - value) ** 2);
}

const FAMILIES = {
  'bits: knapsack, value and weight'(below) {
    return inBlocks({ value: 'maximize', weight: 'minimize' }, 70, 1, below, () => {
      const weight = 5 + below(95);
      const value = weight + below(120);
      return ([bit]) => [-value * bit, weight * bit];
    });
  },

  'bits: knapsack, two values, constrained'(below) {
    const items = range(50).map(() => ({
      weight: 1 + below(12),
      costs: amounts(2, 99, below).map((v) => -v),
    }));
    const capacity = Math.round(0.4 * sum(items, ({ weight }) => weight));
    const violation = (x) => Math.max(0, sum(items, ({ weight }, i) => weight * x[i]) - capacity);
    const costsOf = (x) => total([[0, 0], ...items.filter((_, i) => x[i]).map(({ costs }) => costs)]);
    return family(
      { bits: 50, violation },
      maximizing('profit', 'goodwill'),
      costsOf,
      knownOf(frontWithin(capacity, items)),
    );
  },

  // The features of a group measure one signal, each with noise of its own, and each one used overfits a little.
  'bits: feature selection'(below) {
    return inBlocks(minimizing('error', 'features'), 12, 5, below, () => {
      const signal = between(0.1, 1, below) ** 2 / 5;
      const precisions = range(5).map(() => (below(3) === 0 ? 0 : between(0.3, 2, below) ** 2));
      return (x) => [signal / (1 + sum(precisions, (each, i) => each * x[i])) + 0.002 * sum(x), sum(x)];
    });
  },

  'bits: opposed traps'(below) {
    const trap = (ones) => (ones === 4 ? 4 : 3 - ones);
    return inBlocks(maximizing('first', 'second'), 12, 4, below, () => {
      const pattern = range(4).map(() => below(2));
      return (x) => {
        const ones = sum(x, (bit, i) => bit ^ pattern[i]);
        return [-trap(ones), -trap(4 - ones)];
      };
    });
  },

  'bits: random tables, three objectives'(below) {
    return inBlocks(minimizing('a', 'b', 'c'), 10, 3, below, () => () => amounts(3, 12, below));
  },

  'order: assignment'(below) {
    const costs = range(13).map(() => range(13).map(() => amounts(2, 40, below)));
    return inOrder(minimizing('money', 'hours'), 13, (worker, placed) => costs[worker][placed.length - 1]);
  },

  'order: jobs, waiting and lateness'(below) {
    const jobs = range(14).map(() => ({
      time: 1 + below(20),
      rent: 1 + below(9),
      fine: 1 + below(9),
      due: 20 + below(100),
    }));
    return inOrder(minimizing('waiting', 'lateness'), 14, (job, done) => {
      const { rent, fine, due } = jobs[job];
      const end = sum(done, (each) => jobs[each].time);
      return [rent * end, fine * Math.max(0, end - due)];
    });
  },

  // Each stage has a machine, a crew, overtime, and a setting whose best value depends on the machine.
  'mixed: a production line'(below) {
    const stages = range(4).map(() => {
      const machine = () => ({
        price: between(20, 90, below),
        rate: between(1, 4, below),
        best: between(0.1, 0.9, below),
      });
      const machines = range(4).map(machine);
      const [work, wage] = [between(30, 90, below), between(4, 12, below)];
      const costsOf = (kind, crew, overtime, setting = machines[kind].best) => {
        const { price, rate, best } = machines[kind];
        const hours = (work * (1 + 3 * (setting - best) ** 2)) / (rate * crew ** 0.7 * (overtime ? 1.25 : 1));
        return [price + wage * crew * (overtime ? 1.5 : 1), hours];
      };
      return costsOf;
    });
    const variables = Object.fromEntries(
      range(4).flatMap((i) => [
        [`machine${i}`, choice([0, 1, 2, 3])],
        [`crew${i}`, integer(1, 12)],
        [`overtime${i}`, flag()],
        [`setting${i}`, real(0, 1)],
      ]),
    );
    const costsOf = (x) =>
      total(
        stages.map((stage, i) => stage(x[`machine${i}`], x[`crew${i}`], x[`overtime${i}`], x[`setting${i}`])),
      );
    const parts = stages.map((stage) => range(96).map((code) => stage(code & 3, 1 + (code >> 3), code & 4)));
    return family({ variables }, minimizing('cost', 'hours'), costsOf, knownOf(frontOfSum(parts)));
  },

  'numbers: convex'(below) {
    const distance = offCentre(12, 1, below);
    const costsAt = (t, g = 1) => [t, g * (1 - Math.sqrt(t / g))];
    return onNumbers(
      minimizing('f', 'g'),
      12,
      below,
      (x) => costsAt(x[0], 1 + 2 * distance(x)),
      alongCurve(costsAt),
    );
  },

  'numbers: concave, on a bent path'(below) {
    const phases = range(7).map(() => between(0, 6, below));
    const distance = (x) =>
      sum(phases, (phase, i) => (x[i + 1] - 0.5 - 0.3 * Math.sin(3 * x[0] + phase)) ** 2);
    const costsAt = (t, off = 0) => [t + off, 1 - t * t + off];
    return onNumbers(minimizing('f', 'g'), 8, below, (x) => costsAt(x[0], distance(x)), alongCurve(costsAt));
  },

  'numbers: broken'(below) {
    const distance = offCentre(9, 1, below);
    const costsAt = (t, off = 0) => [t, 1 - t + 0.15 * Math.sin(7 * Math.PI * t) + off];
    const costsOf = (x) => costsAt(x[0], Math.sqrt(distance(x)));
    return onNumbers(minimizing('f', 'g'), 9, below, costsOf, alongCurve(costsAt));
  },

  // Two bowls of one tilted shape, so that the front lies on the line between their centres.
  'numbers: two bowls, units 10¹⁵ apart'(below) {
    const rows = range(7).map((i) => range(7).map(() => between(-1, 1, below) * 1.3 ** i));
    const [from, to] = range(2).map(() => range(7).map(() => between(0.1, 0.9, below)));
    const bowl = (x, centre) => sum(rows, (row) => sum(row, (each, i) => each * (x[i] - centre[i])) ** 2);
    const inUnits = (first, second) => [3e9 + 1e9 * first, 1e-6 * second];
    const far = bowl(from, to);
    const known = alongCurve((t) => inUnits(far * t * t, far * (1 - t) ** 2));
    return onNumbers(
      minimizing('dollars', 'metres'),
      7,
      below,
      (x) => inUnits(bowl(x, from), bowl(x, to)),
      known,
    );
  },

  'numbers: on a wavy boundary, constrained'(below) {
    const distance = offCentre(6, 2, below);
    const boundary = (t) => 0.85 * (1 - t) ** 2 + 0.05 * (1 + Math.cos(5 * Math.PI * t));
    const costsOf = (x) => [x[0] + distance(x), x[1] + distance(x)];
    const known = alongCurve((t) => [t, boundary(t)]);
    return onNumbers(minimizing('f', 'g'), 6, below, costsOf, known, (x) =>
      Math.max(0, boundary(x[0]) - x[1]),
    );
  },

  'numbers: a sphere, three objectives'(below) {
    const distance = offCentre(9, 2, below);
    function costsOf(x) {
      const [up, round, radius] = [(x[0] * Math.PI) / 2, (x[1] * Math.PI) / 2, 1 + distance(x)];
      return [Math.cos(up) * Math.cos(round), Math.cos(up) * Math.sin(round), Math.sin(up)].map(
        (v) => radius * v,
      );
    }
    return onNumbers(minimizing('a', 'b', 'c'), 9, below, costsOf, unitBox(3, REFERENCE ** 3 - Math.PI / 6));
  },

  'numbers: a plane, four objectives'(below) {
    const distance = offCentre(8, 3, below);
    function costsOf(x) {
      const [[a, b, c], size] = [x, 1 + 4 * distance(x)];
      return [a * b * c, a * b * (1 - c), a * (1 - b), 1 - a].map((share) => size * share);
    }
    return onNumbers(minimizing('a', 'b', 'c', 'd'), 8, below, costsOf, unitBox(4, REFERENCE ** 4 - 1 / 24));
  },
};

export const FRONT_CASES = Object.entries(FAMILIES).map(([name, make], index) => ({
  name,
  make: () => make(generator(2500 + 17 * index)),
}));
