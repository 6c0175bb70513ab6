// Asking ahead against waiting, on a virtual clock on which a tenth of the calls take ten times as long.
import { optimize } from '../../dist/index.mjs';
import { onVirtualClock, unevenTimes } from '../support/virtual-clock.mjs';
import { CASES } from './ahead-cases.mjs';
import { median } from './tools.mjs';

const OPTIONS = { batchSize: 8, concurrency: 8, maxEvaluations: 601 };

const bestBy = ({ calls }, time) =>
  Math.min(...calls.filter(({ end }) => end <= time).map(({ score }) => score));

/** An infeasible solution takes as long as any other, as where one simulation gives both. */
function runOf({ violation = () => 0, fitness, ...problem }, seed, ahead) {
  const scoreOf = (x) => (violation(x) > 0 ? Infinity : fitness(x));
  return onVirtualClock(scoreOf, unevenTimes(seed), (call) =>
    optimize(
      {
        ...problem,
        goal: 'minimize',
        fitness: async (x) => ({ fitness: await call(x), violation: Math.max(0, violation(x)) }),
      },
      { ...OPTIONS, seed, ahead },
    ),
  );
}

export async function reportAskingAhead(report, { seeds = 5, rows = '' }) {
  for (const [name, problem] of Object.entries(CASES).filter(([name]) => new RegExp(rows).test(name))) {
    const runsWith = (ahead) =>
      Promise.all(Array.from({ length: Number(seeds) }, (_, k) => runOf(problem, k + 1, ahead)));
    const [waiting, ahead] = await Promise.all([0, undefined].map(runsWith));
    for (const [how, runs] of Object.entries({ waiting, ahead })) {
      const ends = runs.map((run) => bestBy(run, Infinity));
      const busy = median(runs.map((run) => run.busy));
      report({
        name: `${name}, ${how}: busy slots of 8`,
        value: busy,
        ...(how === 'ahead' && { atLeast: 6 }),
      });
      report({ name: '  The best at the end', value: median(ends) });
      report({ name: '  The same in the worst seed', value: Math.max(...ends) });
      if (how === 'waiting')
        report({
          name: '  The best by the time that asking ahead ends',
          value: median(runs.map((run, k) => bestBy(run, ahead[k].time))),
        });
    }
  }
}
