import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { OPTION_NAMES, OPTIONS } from '../src/algorithms/options.js';
import { flagOf } from '../src/cli/flags.js';
import { pages } from './support/manual.js';
import { CLI, workspace } from './support/workspace.js';

test('the table of options follows their declarations (vitest -u rewrites it)', async () => {
  const rows = OPTION_NAMES.map((name) => {
    const { summary, expects, fallback } = OPTIONS[name];
    return `| \`${name}\`<br>\`${flagOf(name)}\` | ${summary} | ${expects} | ${fallback} |`;
  });
  const table = ['| Option | Meaning | Takes | Default |', '| - | - | - | - |', ...rows].join('\n');
  const page = readFileSync('docs/options.md', 'utf8').replace(/^\| Option .*\n(\|.*\n)*/m, `${table}\n`);
  await expect(await format(page, { parser: 'markdown', singleQuote: true })).toMatchFileSnapshot(
    '../docs/options.md',
  );
});

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '');

/** The links of a page to files of the project. */
const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([link, path, anchor]) => ({
    where: `${page}: ${link}`,
    file: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));

const anchorsOf = (page: string) =>
  (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link leads to a file, and to a heading if it names one', () => {
  const links = [...pages, 'CHANGELOG.md', 'examples/README.md'].flatMap(linksOf);
  expect(links.length).toBeGreaterThan(0);
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const listed = linksOf('README.md').map(({ file }) => file);
  expect(['README.md', ...listed]).toEqual(expect.arrayContaining(pages));
});

test('the extension ships the manual and all that it links to', async () => {
  const shipped = await listFiles({ packageManager: PackageManager.None });
  const manual = pages.filter((page) => page.startsWith('docs/'));
  const needed = [...manual, ...manual.flatMap(linksOf).map(({ file }) => file)];
  expect(needed.filter((file) => !shipped.includes(file))).toEqual([]);
});

const blocksOf = (language: string) =>
  pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(
      ([, code], index) => ({ page, index, code }),
    ),
  );

// A sample with no fitness of its own is a script, which a fitness file can load just as well.
const SMALL_PROBLEM = "\nexport const bits = 20, goal = 'maximize', fitness = (x) => x[0];\n";

test.each(blocksOf('[tj]s'))('code sample $index of $page runs', async ({ code }) => {
  const isFitnessFile = /^export (default|.*\b(fitness|batchFitness)\b)/m.test(code);
  const { pbil } = workspace({
    'sample.ts': isFitnessFile ? code : code + SMALL_PROBLEM,
    'onemax.ts': readFileSync('examples/onemax.ts'),
  });
  const { status, stderr } = await pbil('run', 'sample.ts', '--no-log', '--max-evaluations', '200');
  expect({ status, stderr }).toMatchObject({ status: 0 });
  if (!/^export const sweep\b/m.test(code)) return;
  expect(await pbil('sweep', 'sample.ts', '--trials', '2', '--max-evaluations', '200')).toMatchObject({
    status: 0,
  });
});

/** The lines of shell blocks that start with `program`. `npm run test:release` runs the cluster scripts. */
const commandsOf = (program: string) =>
  blocksOf('sh').flatMap(({ code }) => code.match(new RegExp(`^${program} .*`, 'gm')) ?? []);

/** A folder with the files that the commands in the docs name. */
async function resultsFolder() {
  const space = workspace({
    'problem.ts': `${readFileSync('examples/onemax.ts')}\nexport const sweep = { trials: 3 };`,
  });
  await space.pbil('sweep', 'problem.ts', '--out', 'results');
  await space.pbil('run', 'problem.ts', '--log', 'run.pbil.jsonl');
  return space;
}

test('the pbil commands in shell blocks run', async () => {
  const commands = new Set(
    commandsOf('(?:npx )?pbil').map((line) => line.replace(/^(npx )?pbil | *#.*/g, '')),
  );
  expect(commands.size).toBeGreaterThan(0);
  const { pbil } = await resultsFolder();
  for (const command of commands)
    expect(await pbil(...command.split(/ +/)), command).toMatchObject({ status: 0 });
});

test.skipIf(spawnSync('jq', ['--version']).error)('the jq commands find their fields', async () => {
  expect.hasAssertions();
  const { folder } = await resultsFolder();
  for (const command of commandsOf('jq')) {
    const { status, stdout } = spawnSync(command, { shell: true, cwd: folder, encoding: 'utf8' });
    expect(status).toBe(0);
    expect(stdout.split('\n').at(-2)).toMatch(/^\S+(\t\S+)*$/);
  }
});

test('every npm script, pbil command and flag that the docs name exists', () => {
  const text = [...pages, 'examples/README.md'].map((page) => readFileSync(page, 'utf8')).join('\n');
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const [, script] of text.matchAll(/npm run ([\w:]+)/g)) expect(Object.keys(scripts)).toContain(script);

  const helps: Record<string, string> = {};
  for (const [usage, command, rest] of text.matchAll(/`(?:npx )?pbil (?!help)([a-z]+)([^`]*)`/g)) {
    helps[command] ??= spawnSync(process.execPath, [CLI, 'help', command], { encoding: 'utf8' }).stdout;
    expect(helps[command], usage).toContain(`Usage: pbil ${command}`);
    for (const flag of rest.match(/--[a-z-]+/g) ?? []) expect(helps[command], usage).toContain(`${flag} `);
  }
});
