// Generated problems that play no part in tuning. Each has an exact `optimum`, or the `bestKnown` of a long search.
import { choice, integer, list, permutation, real, subset } from '../../dist/index.mjs';
import { generator, pairsOf } from './instances.mjs';
import {
  cheapestCover,
  cheapestOrder,
  greatestGain,
  heaviestIndependentSet,
  leastBySwaps,
  lengthOf,
  range,
  shortestByTwoOpt,
  shortestTour,
  shuffled,
  sum,
} from './optima.mjs';

const amounts = (count, most, below) => range(count).map(() => 1 + below(most));
const table = (rows, columns, most, below) => range(rows).map(() => amounts(columns, most, below));
const dot = (weights, x) => sum(weights, (weight, i) => weight * x[i]);
const onesOf = (x) => range(x.length).filter((i) => x[i]);
const excess = (loads, capacities) => sum(loads, (load, k) => Math.max(0, load - capacities[k]));
const ordering = (size, cost) => ({
  variables: { order: permutation(size) },
  goal: 'minimize',
  fitness: ({ order }) => cost(order),
});

function distances(count, below) {
  const points = table(count, 2, 1000, below);
  return points.map(([x, y]) => points.map(([u, v]) => Math.round(Math.hypot(x - u, y - v))));
}

function loadsOf(places, count, sizeOf) {
  const loads = Array(count).fill(0);
  places.forEach((place, item) => (loads[place] += sizeOf(item, place)));
  return loads;
}

function tour(below) {
  const distance = distances(50, below);
  return {
    problem: ordering(50, (order) => lengthOf(distance, order)),
    bestKnown: shortestByTwoOpt(distance, below),
  };
}

function asymmetricTour(below) {
  const distance = distances(18, below).map((row) => row.map((length) => length + below(300)));
  const stops = range(17).map((stop) => [stop + 1]);
  return {
    problem: ordering(18, (order) => lengthOf(distance, order)),
    optimum: shortestTour(distance, stops),
  };
}

function quadraticAssignment(below) {
  const distance = distances(20, below);
  const flows = pairsOf(20, 0.4, below).map(([a, b]) => ({ a, b, flow: 1 + below(9) }));
  const cost = (site) => sum(flows, ({ a, b, flow }) => flow * distance[site[a]][site[b]]);
  return { problem: ordering(20, cost), bestKnown: leastBySwaps({ items: 20, descents: 2000 }, cost, below) };
}

function tardiness(below) {
  const times = amounts(20, 100, below);
  const weights = amounts(20, 10, below);
  const due = times.map(() => Math.round(0.1 * sum(times)) + below(0.6 * sum(times)));
  const late = (job, start) => weights[job] * Math.max(0, start + times[job] - due[job]);
  function cost(order) {
    let clock = 0;
    return sum(order, (job) => late(job, (clock += times[job]) - times[job]));
  }
  return { problem: ordering(20, cost), optimum: cheapestOrder(times, late) };
}

function assignment(below) {
  const costs = table(20, 20, 1000, below);
  const costOf = (task, worker) => costs[worker][task];
  return {
    problem: ordering(20, (tasks) => sum(tasks, costOf)),
    optimum: cheapestOrder(Array(20).fill(1), costOf),
  };
}

function median(below, items = 120, size = 12) {
  const distance = distances(items, below);
  const cost = (sites) =>
    sum(distance, (row) => sites.reduce((least, site) => Math.min(least, row[site]), Infinity));
  return {
    problem: {
      variables: { sites: subset(items, size) },
      goal: 'minimize',
      fitness: ({ sites }) => cost(sites),
    },
    bestKnown: leastBySwaps({ items, size, descents: 100 }, cost, below),
  };
}

function coverage(below) {
  const worth = amounts(300, 20, below);
  const sets = range(150).map(() => range(300).filter(() => below(100) < 5));
  function covered(chosen) {
    const seen = new Uint8Array(300);
    return sum(chosen, (set) => sum(sets[set], (element) => (seen[element]++ ? 0 : worth[element])));
  }
  return {
    problem: {
      variables: { chosen: subset(150, 15) },
      goal: 'maximize',
      fitness: ({ chosen }) => covered(chosen),
    },
    bestKnown: -leastBySwaps({ items: 150, size: 15, descents: 100 }, (chosen) => -covered(chosen), below),
  };
}

function colouring(below) {
  const planted = shuffled(60, below).map((node) => node % 4);
  const edges = pairsOf(60, 0.2, below).filter(([a, b]) => planted[a] !== planted[b]);
  const fitness = ({ colours }) => sum(edges, ([a, b]) => colours[a] === colours[b]);
  const variables = { colours: list(60, choice(['red', 'green', 'blue', 'black'])) };
  return { problem: { variables, goal: 'minimize', target: 0, fitness }, optimum: 0 };
}

/** The items are cut from eight bins that are 97% full, so seven cannot hold them. */
function binPacking(below) {
  const cut = range(8).flatMap(() => {
    const pieces = amounts(3, 20, below).map((size) => size + 10);
    return [...pieces, 97 - sum(pieces)];
  });
  const sizes = shuffled(32, below).map((item) => cut[item]);
  const capacities = Array(12).fill(100);
  const problem = {
    variables: { bins: list(32, choice(range(12))) },
    goal: 'minimize',
    violation: ({ bins }) =>
      excess(
        loadsOf(bins, 12, (item) => sizes[item]),
        capacities,
      ),
    fitness: ({ bins }) => new Set(bins).size,
  };
  return { problem, optimum: 8 };
}

/** Forty jobs for four people, whose hours are limited. The quicker way to do a job tends to cost more. */
function roster(below) {
  const hours = table(40, 4, 6, below);
  const pay = hours.map((row) => row.map((time) => 70 - 10 * time + below(20)));
  const capacities = Array(4).fill(27);
  const problem = {
    variables: { people: list(40, choice(range(4))) },
    goal: 'minimize',
    violation: ({ people }) =>
      excess(
        loadsOf(people, 4, (job, person) => hours[job][person]),
        capacities,
      ),
    fitness: ({ people }) => sum(people, (person, job) => pay[job][person]),
  };
  const groups = hours.map((row, job) =>
    row.map((time, person) => ({
      gain: -pay[job][person],
      uses: range(4).map((k) => (k === person ? time : 0)),
    })),
  );
  return { problem, optimum: -greatestGain(groups, capacities) };
}

function independentSet(below) {
  const weights = amounts(80, 100, below);
  const edges = pairsOf(80, 0.1, below);
  const violation = (x) => sum(edges, ([a, b]) => x[a] & x[b]);
  return {
    problem: { bits: 80, goal: 'maximize', violation, fitness: (x) => dot(weights, x) },
    optimum: heaviestIndependentSet(weights, edges),
  };
}

function quboOfFixedSize(below) {
  const terms = table(80, 80, 201, below);
  const gain = (ones) => sum(ones, (i) => sum(ones, (j) => terms[i][j] - 101));
  return {
    problem: {
      bits: 80,
      goal: 'maximize',
      violation: (x) => Math.abs(sum(x) - 20),
      fitness: (x) => gain(onesOf(x)),
    },
    bestKnown: -leastBySwaps({ items: 80, size: 20, descents: 200 }, (ones) => -gain(ones), below),
  };
}

function setCover(below) {
  const costs = amounts(250, 100, below);
  const rows = range(50).map(() => shuffled(250, below).slice(0, 15));
  const violation = (x) => sum(rows, (row) => !row.some((column) => x[column]));
  return {
    problem: { bits: 250, goal: 'minimize', violation, fitness: (x) => dot(costs, x) },
    optimum: cheapestCover(costs, rows),
  };
}

function multiKnapsack(below) {
  const weights = table(3, 70, 12, below);
  const capacities = weights.map((row) => Math.floor(sum(row) / 4));
  const items = range(70).map((item) => weights.map((row) => row[item]));
  const profits = items.map((uses) => 10 * sum(uses) + below(150));
  const violation = (x) =>
    excess(
      weights.map((row) => dot(row, x)),
      capacities,
    );
  const groups = items.map((uses, item) => [
    { gain: profits[item], uses },
    { gain: 0, uses: [0, 0, 0] },
  ]);
  return {
    problem: { bits: 70, goal: 'maximize', violation, fitness: (x) => dot(profits, x) },
    optimum: greatestGain(groups, capacities),
  };
}

/** A round trip through one of three sites for each customer, at a price for each unit of length that two numbers set. */
function delivery(below) {
  const distance = distances(37, below);
  const sites = range(12).map((customer) => range(3).map((site) => 1 + 3 * customer + site));
  const variables = {
    order: permutation(12),
    site: list(12, choice([0, 1, 2])),
    speed: integer(30, 130, { step: 5 }),
    pressure: real(1, 4, { step: 0.01 }),
  };
  // The price is least, 2, at a speed of 80 and a pressure of 2.4.
  const fitness = ({ order, site, speed, pressure }) =>
    lengthOf(distance, [0, ...order.map((customer) => sites[customer][site[customer]])]) *
    (80 / speed + speed / 80 + (pressure - speed * 0.03) ** 2);
  return { problem: { variables, goal: 'minimize', fitness }, optimum: 2 * shortestTour(distance, sites) };
}

const BOTH = [10_000, 100_000];

export const HELD_OUT = [
  ...[1, 2, 3].map((instance) => [`50 cities, instance ${instance}, permutation`, tour, [30_000], 3]),
  ['Asymmetric tour of 18, permutation', asymmetricTour],
  ['Quadratic assignment of 20, permutation', quadraticAssignment],
  ['Weighted tardiness of 20, permutation', tardiness],
  ['Assignment of 20, permutation', assignment],
  ['p-median, 12 of 120, subset', median],
  ['Maximum coverage, 15 of 150, subset', coverage],
  ['4-colouring of 60, list of choice', colouring, [100_000]],
  ['Bin packing of 32, choice and violation', binPacking, BOTH],
  ['Roster of 40, choice and violation', roster, BOTH],
  ['Independent set of 80, violation', independentSet, BOTH],
  ['QUBO, 20 of 80, violation', quboOfFixedSize, BOTH],
  ['Set cover, 50 by 250, violation', setCover, BOTH],
  ['Knapsack, 3 by 70, violation', multiKnapsack, BOTH],
  ['Delivery, mixed', delivery],
  ...[1, 2, 3].map((instance) => [
    `p-median, 9 of 160, instance ${instance}, subset`,
    (below) => median(below, 160, 9),
    [10_000],
    0.4,
  ]),
].map(([name, make, budgets = [10_000], atMost], index) => ({
  name,
  make: () => make(generator(90_001 + 7919 * index)),
  budgets: budgets.map((evaluations) => ({ evaluations, atMost })),
}));
