import fc from 'fast-check';

/** `auto` comes seldom, since it takes most of the time. */
export const frontAlgorithms = fc
  .integer({ min: 0, max: 9 })
  .map((pick) => (pick === 5 ? 'auto' : pick < 5 ? 'random' : 'mutating'));

export const ones = (x) => x.reduce((sum, bit) => sum + bit, 0);

export const knapsack = {
  bits: 20,
  goal: { value: 'maximize', weight: 'minimize' },
  fitness: (x) => ({
    value: x.reduce((sum, bit, i) => sum + bit * (1 + ((i * 7) % 11)), 0) as number,
    weight: x.reduce((sum, bit, i) => sum + bit * (1 + ((i * 5) % 13)), 0) as number,
  }),
};

/** The distinct solutions that no other beats, by comparing every pair. */
export function bruteFront(solutions, goal) {
  const distinct = [...new Map(solutions.map((solution) => [solution.bits, solution])).values()] as any[];
  const leads = (a, b) =>
    Object.keys(goal).map(
      (name) => (goal[name].startsWith('min') ? -1 : 1) * (a.objectives[name] - b.objectives[name]),
    );
  const beats = (a, b) => leads(a, b).every((lead) => lead >= 0) && leads(a, b).some((lead) => lead > 0);
  return distinct.filter((solution) => !distinct.some((other) => beats(other, solution)));
}

/** An algorithm of the user's: it moves on from the solution that is best in an objective picked at random. */
export function mutating({ objectives, random, randomSolution, neighbour }) {
  let [current, asked] = [[...randomSolution()], [] as number[][]];
  return {
    ask: () => (asked = Array.from({ length: 7 }, () => [...neighbour(current)])),
    tell(_costs, _violations, points) {
      const k = Math.floor(random() * objectives);
      current = asked[points.reduce((best, point, j) => (point[k] < points[best][k] ? j : best), 0)];
    },
    save: () => current,
    restore: (saved) => void (current = saved),
  };
}
