// `oneOf` and lists of varying length, against the same problems with every value always there.
import { choice, integer, list, oneOf, optimize, real } from '../../dist/index.mjs';
import { median, overSeeds } from './tools.mjs';

const range = (n) => [...Array(n).keys()];
const total = (values, term) => values.reduce((sum, value, i) => sum + term(value, i), 0);

/** Branch b has `size` variables. The last branch is the best, and has the worst random values. */
function branching(count, size, variable, cost) {
  const own = () => ({ x: list(size, variable) });
  const names = range(count).map(String);
  return {
    nested: [
      { m: oneOf(Object.fromEntries(names.map((b) => [b, own()]))) },
      ({ m }) => cost(Number(m.kind), m.x),
    ],
    flat: [{ b: choice(range(count)), x: list(count, own().x) }, ({ b, x }) => cost(b, x[b])],
  };
}

function varying(min, max, variable, cost) {
  return {
    nested: [{ x: list({ min, max }, variable) }, ({ x }) => cost(x)],
    flat: [{ n: integer(min, max), x: list(max, variable) }, ({ n, x }) => cost(x.slice(0, n))],
  };
}

function editDistance(letters, word) {
  let row = range(word.length + 1);
  letters.forEach((letter, i) => {
    const next = [i + 1];
    for (let j = 0; j < word.length; j++)
      next.push(Math.min(row[j + 1] + 1, next[j] + 1, row[j] + Number(letter !== word[j])));
    row = next;
  });
  return row.at(-1);
}

/** The least cost of each is 0. */
const PROBLEMS = {
  'Five branches of 4 reals': branching(
    5,
    4,
    real(-5, 5),
    (b, x) => 4 - b + (0.2 + 0.3 * b) * total(x, (at, i) => (at - 3 * Math.sin(7 * b + 3 * i + 1)) ** 2),
  ),
  'Four branches of 5 integers': branching(
    4,
    5,
    integer(0, 20),
    (b, x) => 3 * (3 - b) + (0.3 + b) * total(x, (at, i) => Math.abs(at - ((7 * b + 5 * i + 2) % 21))),
  ),
  'Up to 30 letters, by edit distance': varying(0, 30, choice([...'abcdefghijklmnopqrstuvwxyz']), (x) =>
    editDistance(x, 'thequickbrownfoxjumps'),
  ),
};

export default async function (report, { seeds = 9, rows = '' }) {
  for (const [name, forms] of Object.entries(PROBLEMS))
    for (const maxEvaluations of new RegExp(rows, 'i').test(name) ? [197, 9973] : [])
      for (const [form, [variables, fitness]] of Object.entries(forms)) {
        const runs = await overSeeds(Number(seeds), (seed) =>
          optimize({ variables, fitness, goal: 'minimize', target: 1e-9 }, { seed, maxEvaluations }),
        );
        const costs = runs.map(({ best }) => best.fitness);
        report({ name: `${name}, ${form}, least of ${maxEvaluations}`, value: median(costs), digits: 2 });
        report({ name: '  its worst seed', value: Math.max(...costs), digits: 2 });
      }
}
