import { optimize, partition } from '../../dist/index.mjs';
import { JOBS } from './job-cases.mjs';
import { load } from './variable-cases.mjs';
const { problem } = await JOBS.find((j) => /Pack/.test(j.name)).make();
let last = '';
await optimize(
  problem,
  { maxEvaluations: 30000, seed: 1 },
  {
    onEvent(e) {
      if (e.type == 'frame' && e.phase != last)
        process.stdout.write(`${(last = e.phase)}@${e.evaluations}:${e.best} `);
    },
  },
);
const { W } = await load('binpack.mjs');
const p2 = {
  variables: { b: partition(W.length, 35) },
  goal: 'minimize',
  target: 25,
  fitness: ({ b }) => b.filter((x) => x.length).length,
  violation: ({ b }) => b.reduce((s, x) => s + Math.max(0, x.reduce((t, i) => t + W[i], 0) - 150), 0),
};
for (const [p, o] of [
  [problem, { methods: ['walking'] }],
  [p2, {}],
])
  for (const seed of [1, 2, 3]) {
    const r = await optimize(p, { maxEvaluations: 30000, seed, ...o });
    console.log(r.best.fitness, r.best.evaluation);
  }
