// `pbil run` on OneMax, with its log on, against the fitness calls alone.
import { leastOf, ONE_MAX, REGIMES, runInRegime, secondsOfCallsAlone } from './tools.mjs';

const SAMPLED_BITS = 1e9;
const ALGORITHMS = [
  { name: 'cGA', overCalls: 2.2, flags: ['--algorithm', 'cga'] },
  { name: 'PBIL λ 10', overCalls: 1.5, flags: ['--population-size', 10, '--selection-size', 1] },
  { name: 'PBIL λ 20', overCalls: 1.5, flags: ['--population-size', 20, '--selection-size', 1] },
  { name: 'PBIL λ 10 with cumulation', overCalls: 1.5, flags: ['--cumulation'] },
];

export default function (report) {
  for (const bits of [100, 500, 1000, 10_000]) {
    const evaluations = SAMPLED_BITS / bits;
    for (const { name, overCalls, flags } of ALGORITHMS) {
      for (const [regime, rate] of Object.entries(REGIMES)) {
        const seconds = leastOf(
          {
            search: () => runInRegime({ source: ONE_MAX, bits, rate, evaluations }, flags).seconds,
            calls: () => secondsOfCallsAlone(ONE_MAX, bits, evaluations),
          },
          2,
        );
        report({
          name: `${name}, ${bits} bits, ${regime}: time over the calls alone`,
          value: seconds.search / seconds.calls,
          unit: '×',
          atMost: bits >= 500 ? overCalls : undefined,
        });
      }
    }
  }
}
