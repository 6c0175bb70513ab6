// `pbil run`, with its log on, against the fitness calls alone and against a peer.
import { execFileSync } from 'node:child_process';
import { leastOf, node, ONE_MAX, pbil, secondsOf, secondsOfCallsAlone, writeScratch } from './tools.mjs';

const SAMPLED_BITS = 1e9;
const REGIMES = { open: { rate: 1e-6, overPeer: 6 }, settled: { rate: 1, overPeer: 2.5 } };
const ALGORITHMS = [
  {
    name: 'cGA',
    lambda: 2,
    overCalls: 2.2,
    flags: ['--algorithm', 'cga'],
    hnco: (rate) => ['-A', 700, '-l', rate],
  },
  { name: 'PBIL λ 10', lambda: 10, overCalls: 1.5, flags: ['--population-size', 10, '--selection-size', 1] },
  {
    name: 'PBIL λ 20',
    lambda: 20,
    overCalls: 1.5,
    flags: ['--population-size', 20, '--selection-size', 1],
    hnco: (rate) => ['-A', 500, '-x', 20, '-y', 1, '-l', rate],
  },
  { name: 'PBIL λ 10 with cumulation', lambda: 10, overCalls: 1.5, flags: ['--cumulation'] },
];

function plainLoopSeconds(bits, lambda, rate, evaluations) {
  const script = `${ONE_MAX}
    const p = new Float64Array(${bits}).fill(0.5), strings = Array.from({ length: ${lambda} }, () => new Uint8Array(${bits}));
    const started = performance.now();
    for (let done = 0; done < ${evaluations}; done += strings.length) {
      let best, top = -1;
      for (const x of strings) {
        for (let i = 0; i < x.length; i++) x[i] = Math.random() < p[i] ? 1 : 0;
        const value = fitness(x);
        if (value > top) [best, top] = [x, value];
      }
      for (let i = 0; i < p.length; i++) p[i] = Math.min(Math.max(p[i] + ${rate} * (best[i] - p[i]), 1 / p.length), 1 - 1 / p.length);
    }
    console.log((performance.now() - started) / 1000);`;
  return node(writeScratch('plain.mjs', script));
}

export default function (report, { hnco }) {
  const peerName = hnco ? 'HNCO' : 'a plain loop';
  if (!hnco) console.log('  No HNCO binary was given (--hnco PATH), so the peer is a plain JavaScript loop.');
  const file = writeScratch('onemax.js', `export const goal = 'maximize';\nexport ${ONE_MAX}`);

  for (const bits of [100, 500, 1000, 10_000]) {
    const evaluations = SAMPLED_BITS / bits;
    const peerEvaluations = evaluations / 10;
    for (const { name, lambda, overCalls, flags, hnco: hncoFlags } of ALGORITHMS) {
      for (const [regime, { rate, overPeer }] of Object.entries(REGIMES)) {
        const run = [
          'run',
          file,
          ...flags,
          '--bits',
          bits,
          '--learning-rate',
          rate,
          '--margin',
          1 / bits,
          '--seed',
          1,
        ];
        const hncoArgs =
          hncoFlags &&
          [...hncoFlags(rate), '-F', 0, '-s', bits, '-b', peerEvaluations, '--seed', 1].map(String);
        const peer = hnco
          ? () => secondsOf(() => execFileSync(hnco, hncoArgs, { stdio: 'pipe' }))
          : () => plainLoopSeconds(bits, lambda, rate, peerEvaluations);
        const seconds = leastOf(
          {
            search: () => pbil(...run, '--max-evaluations', evaluations).seconds,
            calls: () => secondsOfCallsAlone(ONE_MAX, bits, evaluations),
            ...(hncoFlags && bits !== 500 && { peer }),
          },
          2,
        );
        const label = `${name}, ${bits} bits, ${regime}`;
        const atMost = bits >= 500 ? overCalls : undefined;
        report({
          name: `${label}: time over the calls alone`,
          value: seconds.search / seconds.calls,
          unit: '×',
          atMost,
        });
        if (!seconds.peer) continue;
        const value = evaluations / seconds.search / (peerEvaluations / seconds.peer);
        report({
          name: `${label}: rate over ${peerName}`,
          value,
          unit: '×',
          atLeast: hnco ? overPeer : undefined,
        });
      }
    }
  }
}
