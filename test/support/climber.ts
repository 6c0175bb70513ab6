import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

const blocks = readFileSync('docs/own-algorithms.md', 'utf8').match(/(?<=^```ts\n)[^]*?(?=^```)/gm)!;
const sample = blocks.find((block) => block.includes('randomSolution'))!;
const loaded: any = {};
new Function('module', transformSync(sample, { loader: 'ts', format: 'cjs' }).code)(loaded);

/** The manual's own sample of an algorithm on named values. */
export const { climber } = loaded.exports.algorithms;
