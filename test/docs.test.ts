import { readdirSync, readFileSync } from 'node:fs';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { flagOf } from '../src/cli/flags.js';
import { OPTION_NAMES, OPTIONS } from '../src/engine/options.js';
import { workspace } from './support/workspace.js';

const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];

test('the table of options follows their declarations (vitest -u rewrites it)', async () => {
  const rows = OPTION_NAMES.map((name) => {
    const { summary, expects, fallback } = OPTIONS[name];
    return `| \`${name}\`<br>\`${flagOf(name)}\` | ${summary}. Takes ${expects}. | ${fallback} |`;
  });
  const table = ['| Option | Meaning | Default |', '| - | - | - |', ...rows].join('\n');
  const page = readFileSync('docs/options.md', 'utf8').replace(/^\| Option .*\n(\|.*\n)*/m, `${table}\n`);
  await expect(await format(page, { parser: 'markdown', singleQuote: true })).toMatchFileSnapshot(
    '../docs/options.md',
  );
});

const samples = pages.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```[tj]s\n([^]*?)^```/gm)].map(([, code], index) => ({
    page,
    index,
    code,
  })),
);

// A sample with no fitness of its own is a script, which a fitness file can load just as well.
const SMALL_PROBLEM = "\nexport const bits = 20, goal = 'maximize', fitness = (x) => x[0];\n";

test.each(samples)('code sample $index of $page runs', async ({ code }) => {
  const isFitnessFile = /^export (default|.*\bfitness\b)/m.test(code);
  const { pbil } = workspace({
    'sample.ts': isFitnessFile ? code : code + SMALL_PROBLEM,
    'onemax.ts': readFileSync('examples/onemax.ts'),
  });
  const { status, stderr } = await pbil('run', 'sample.ts', '--no-log', '--max-evaluations', '200');
  expect({ status, stderr }).toMatchObject({ status: 0 });
});
