// Each built-in problem against a careful plain loop over typed arrays, one process a problem.
import { fileURLToPath } from 'node:url';
import * as problems from '../../dist/problems.mjs';
import { leastOf, node, secondsOf } from './tools.mjs';

const N = 900;
const SIDE = 30;
const below = (limit) => Math.floor(Math.random() * limit);
const list = (length, item) => Array.from({ length }, (_, i) => item(i));
const randomPairs = () => list(20 * N, () => [below(N), below(N), below(200) - 100]);
const flat = (rows) => Int32Array.from(rows.flat());

function ones(x) {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i];
  return sum;
}
function leading(x) {
  let i = 0;
  while (i < x.length && x[i] === 1) i++;
  return i;
}
const dot = (weights) => (x) => {
  let sum = 0;
  for (let i = 0; i < N; i++) sum += weights[i] * x[i];
  return sum;
};
function traps(x) {
  let sum = 0;
  for (let start = 0; start < N; start += 5) {
    let u = 0;
    for (let i = start; i < start + 5; i++) u += x[i];
    sum += u === 5 ? 5 : 4 - u;
  }
  return sum;
}

/** Each case gives our problem, the plain loop, and the chance of a one where it is not a half. */
const CASES = {
  oneMax: () => [problems.oneMax(N), ones],
  'oneMax, size left open': () => [problems.oneMax(), ones],
  leadingOnes: () => [problems.leadingOnes(N), leading, 0.995],
  linear: () => [problems.linear(N), dot(Float64Array.from(list(N, (i) => i + 1)))],
  jump: () => [
    problems.jump(N, 3),
    (x) => {
      const u = ones(x);
      return u <= N - 3 || u === N ? u + 3 : N - u;
    },
  ],
  trap: () => [problems.trap(N), traps],
  'pbo 1, instance 2'() {
    const mask = Uint8Array.from(list(N, () => below(2)));
    return [
      problems.pbo(1, N, 2),
      (x) => {
        let sum = 0;
        for (let i = 0; i < N; i++) sum += x[i] ^ mask[i];
        return 1.5 * sum + 7;
      },
    ];
  },
  'pbo 4, dummy bits'() {
    const kept = Int32Array.from(list(N / 2, (i) => 2 * i + below(2)));
    return [
      problems.pbo(4, N),
      (x) => {
        let sum = 0;
        for (let i = 0; i < kept.length; i++) sum += x[kept[i]];
        return sum;
      },
    ];
  },
  'pbo 6, neutrality': () => [
    problems.pbo(6, N),
    (x) => {
      let sum = 0;
      for (let i = 0; i < N; i += 3) sum += (x[i] + x[i + 1] + x[i + 2]) >> 1;
      return sum;
    },
  ],
  'pbo 7, epistasis': () => [
    problems.pbo(7, N),
    (x) => {
      let sum = 0;
      for (let i = 0; i < N; i += 4) {
        const t = x[i] ^ x[i + 1] ^ x[i + 2] ^ x[i + 3];
        sum += t + (t ^ x[i + 1]) + (t ^ x[i + 2]) + (t ^ x[i + 3]);
      }
      return sum;
    },
  ],
  'pbo 8, ruggedness': () => [problems.pbo(8, N), (x) => (ones(x) >> 1) + 1],
  'pbo 18, LABS': () => [
    problems.pbo(18, N),
    (x) => {
      let energy = 0;
      for (let k = 1; k < N; k++) {
        let unequal = 0;
        for (let i = k; i < N; i++) unequal += x[i] ^ x[i - k];
        energy += (N - k - 2 * unequal) ** 2;
      }
      return (N * N) / (2 * energy);
    },
  ],
  'pbo 19, Ising ring': () => [
    problems.pbo(19, N),
    (x) => {
      let sum = N - (x[0] ^ x[N - 1]);
      for (let i = 1; i < N; i++) sum -= x[i] ^ x[i - 1];
      return sum;
    },
  ],
  'pbo 20, Ising torus': () => [
    problems.pbo(20, N),
    (x) => {
      let sum = 2 * N;
      for (let row = 0; row < N; row += SIDE) {
        const next = (row + SIDE) % N;
        for (let i = 0; i < SIDE; i++)
          sum -= (x[row + i] ^ x[next + i]) + (x[row + i] ^ x[i + 1 < SIDE ? row + i + 1 : row]);
      }
      return sum;
    },
  ],
  'pbo 22, independent set': () => [
    problems.pbo(22, N),
    (x) => {
      let edges = 0;
      for (let i = 1; i < N / 2; i++) edges += (x[i] + x[i + N / 2]) * (x[i - 1] + x[i - 1 + N / 2]);
      return ones(x) - N * edges;
    },
  ],
  'pbo 23, N-Queens'() {
    const counts = new Int32Array(6 * SIDE);
    return [
      problems.pbo(23, N),
      (x) => {
        counts.fill(0);
        let value = 0;
        for (let row = 0; row < SIDE; row++)
          for (let column = 0; column < SIDE; column++) {
            if (!x[row * SIDE + column]) continue;
            value++;
            counts[row]++;
            counts[SIDE + column]++;
            counts[2 * SIDE + row + column]++;
            counts[5 * SIDE + row - column]++;
          }
        for (let i = 0; i < counts.length; i++) if (counts[i] > 1) value -= SIDE * (counts[i] - 1);
        return value;
      },
    ];
  },
  'pbo 24, trap': () => [problems.pbo(24, N), (x) => traps(x) / 5],
  'pbo 25, NK'() {
    const [partners, values] = [flat(list(N, () => below(N))), Float64Array.from(list(4 * N, Math.random))];
    return [
      problems.pbo(25, N),
      (x) => {
        let sum = 0;
        for (let i = 0; i < N; i++) sum += values[4 * i + x[i] + 2 * x[partners[i]]];
        return -sum / N;
      },
    ];
  },
  maxSat() {
    const clauses = list(4 * N, () => list(3, () => (below(N) + 1) * (2 * below(2) - 1)));
    const literals = flat(clauses);
    return [
      problems.maxSat({ variables: N, clauses }),
      (x) => {
        let sum = 0;
        for (let start = 0; start < literals.length; start += 3)
          for (let i = start; i < start + 3; i++) {
            if (literals[i] > 0 ? x[literals[i] - 1] : !x[-literals[i] - 1]) {
              sum++;
              break;
            }
          }
        return sum;
      },
    ];
  },
  knapsack() {
    const profits = Float64Array.from(list(N, () => below(1000)));
    return [problems.knapsack({ capacity: N, profits, weights: profits }), dot(profits)];
  },
  maxCut() {
    const edges = randomPairs();
    const e = flat(edges);
    return [
      problems.maxCut({ vertices: N, edges }),
      (x) => {
        let sum = 0;
        for (let k = 0; k < e.length; k += 3) sum += e[k + 2] * (x[e[k]] ^ x[e[k + 1]]);
        return sum;
      },
    ];
  },
  qubo() {
    const terms = randomPairs();
    const t = flat(terms);
    return [
      problems.qubo({ variables: N, terms }),
      (x) => {
        let sum = 0;
        for (let k = 0; k < t.length; k += 3) sum += t[k + 2] * (x[t[k]] & x[t[k + 1]]);
        return sum;
      },
    ];
  },
};

function speedRatio(name) {
  const [{ fitness }, plain, chance = 0.5] = CASES[name]();
  const strings = list(64, () => Uint8Array.from(list(N, () => Math.random() < chance)));
  const timeOf = (evaluate, calls) =>
    secondsOf(() => {
      for (let call = 0; call < calls; call++) globalThis.value = evaluate(strings[call & 63]);
    });
  // Many timings of about a millisecond, so that some escape every interruption.
  let calls = 1;
  while (leastOf({ plain: () => timeOf(plain, calls) }).plain < 0.001) calls *= 2;
  const least = leastOf({ ours: () => timeOf(fitness, calls), plain: () => timeOf(plain, calls) }, 100);
  return least.plain / least.ours;
}

const SELF = fileURLToPath(import.meta.url);
if (process.argv[1] === SELF) console.log(speedRatio(process.argv[2]));

export default function run(report) {
  for (const name of Object.keys(CASES))
    report({ name: `${name}: speed against a plain loop`, value: node(SELF, name), unit: '×', atLeast: 1 });
}
