// The exact analysis at 20 bits, against its 2²⁰ fitness calls plus one sort of as many numbers.
import { analyze } from '../../dist/index.mjs';
import { ONE_MAX, secondsOf, secondsOfCallsAlone } from './tools.mjs';

const BITS = 20;
const FUNCTIONS = {
  'many ties': ONE_MAX,
  'all values distinct': `function fitness(x) {
    let sum = 0;
    for (let i = 0; i < x.length; i++) sum = 0.93 * sum + x[i] * (i + 1.37) - x[i] * x[(i + 7) % x.length] * 11.1;
    return sum;
  }`,
};

async function secondsOfAsync(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export default async function (report) {
  for (const [name, source] of Object.entries(FUNCTIONS)) {
    const values = Float64Array.from({ length: 2 ** BITS }, Math.random);
    const reference = secondsOfCallsAlone(source, BITS, 2 ** BITS) + secondsOf(() => values.sort());
    const fitness = new Function(`return ${source}`)();
    const analyzer = analyze({ bits: BITS, goal: 'maximize', fitness, options: { selectionSize: 1 } });
    const first = await secondsOfAsync(async () => [
      await analyzer.ask('summary', {}),
      await analyzer.ask('step', {}),
    ]);
    const later = await secondsOfAsync(async () => {
      for (let point = 1; point <= 10; point++) await analyzer.ask('step', { at: [point / 11] });
    });
    report({ name: `A whole analysis, ${name}`, value: first / reference, unit: '×', atMost: 5 });
    report({ name: `Each later point, ${name}`, value: later / 10 / reference, unit: '×', atMost: 0.25 });
  }
}
