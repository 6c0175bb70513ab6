// Find the fastest settings of another program,
// compress.mjs, that still make its output small enough.
// Timings vary, so the answer is measured many times.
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
export const noisy = true;
// One call at a time, since programs that run together slow each other.
export const options = { maxEvaluations: 100 };

const MOST_BYTES = 160_000;

function flagsOf(settings: Settings): string[] {
  return Object.entries(settings)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
}

async function measure(flags: string[]): Promise<{ bytes: number; milliseconds: number }> {
  const { stdout } = await promisify(execFile)(process.execPath, ['compress.mjs', ...flags], {
    // In desktop VS Code, process.execPath is the editor itself; this makes it act as Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    timeout: 30_000,
  });
  return JSON.parse(stdout);
}

// One run of the program gives both the score and the rule.
export async function fitness(settings: Settings) {
  const { bytes, milliseconds } = await measure(flagsOf(settings));
  return { fitness: milliseconds, violation: { size: bytes - MOST_BYTES } };
}

export async function describe(settings: Settings): Promise<string> {
  const flags = flagsOf(settings);
  const [tuned, untuned] = await Promise.all([measure(flags), measure([])]);
  return `node compress.mjs ${flags.join(' ')}\n${tuned.bytes} bytes; with no flags: ${untuned.bytes}`;
}
