// Peak memory of `pbil run`, with its log on, as the run grows a hundredfold.
import { CLI, node, ONE_MAX, writeScratch } from './tools.mjs';

export default function (report) {
  const file = writeScratch(
    'memory.js',
    `export const bits = 100, goal = 'maximize', describe = () => process.resourceUsage().maxRSS;\nexport ${ONE_MAX}`,
  );
  const probe = writeScratch(
    'peak.cjs',
    `const write = process.stdout.write.bind(process.stdout);
     process.stdout.write = (json) => write(JSON.stringify(Number(JSON.parse(json).best.description) + process.resourceUsage().maxRSS));`,
  );
  const [short, long] = ['1e6', '1e8'].map((evaluations) =>
    node('--require', probe, CLI, 'run', file, '--max-evaluations', evaluations, '--json'),
  );
  report({ name: 'Peak of both processes at 10⁶ evaluations', value: short / 1024, unit: 'MB' });
  report({ name: 'Peak at 10⁸ evaluations over that', value: long / short, unit: '×', atMost: 1.25 });
}
