// Find the settings with which another program,
// compress.mjs, makes the smallest output.
// Each evaluation starts it once; four run at a time.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { choice, flag, integer, type Values } from 'pbil-lab';

export const variables = {
  level: integer(1, 9),
  memory: integer(1, 9),
  strategy: choice(['default_strategy', 'filtered', 'rle', 'huffman_only']),
  delta: flag(),
  split: flag(),
};
type Settings = Values<typeof variables>;

export const goal = 'minimize';
export const options = { maxEvaluations: 60, concurrency: 4 };

function flagsOf(settings: Settings): string[] {
  return Object.entries(settings)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
}

async function sizeWith(flags: string[]): Promise<number> {
  const { stdout } = await promisify(execFile)(process.execPath, ['compress.mjs', ...flags], {
    // In desktop VS Code, process.execPath is the editor itself; this makes it act as Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    timeout: 30_000,
  });
  return parseFloat(stdout);
}

export function fitness(settings: Settings): Promise<number> {
  return sizeWith(flagsOf(settings));
}

export async function describe(settings: Settings): Promise<string> {
  const flags = flagsOf(settings);
  const [tuned, untuned] = await Promise.all([sizeWith(flags), sizeWith([])]);
  return `node compress.mjs ${flags.join(' ')}\n${tuned} bytes; with no flags: ${untuned}`;
}
