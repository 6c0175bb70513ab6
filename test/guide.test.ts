// The samples of the guide to modelling must find the right answers.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runSource } from './support/workspace.js';

const samples = readFileSync('docs/real-problems.md', 'utf8').match(/(?<=^```ts\n)[^]*?(?=^```)/gm)!;

test.each([
  ['stops', 910],
  ['due[job]', 13],
  ['teams', 0],
  ['wages', 3 * 90 + 3 * 100 + 2 * 120],
  ['machine', 13],
  ['degrees', 0],
  ['svm', 0.1],
])('the sample with %s reaches %d', async (word, optimum) => {
  const sample = samples.find((code) => code.includes(word))!;
  const { json, stderr } = await runSource(sample, '--no-log', '--seed', '1');
  expect(json?.best.fitness, stderr).toBeCloseTo(optimum, 2);
});
