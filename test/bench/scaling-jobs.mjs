// node scaling-jobs.mjs JOB ARGUMENT…: prints the CPU time of one job, and the peak memory.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as library from '../../dist/index.mjs';
import runner from '../../dist/node.cjs';
import * as problems from '../../dist/problems.mjs';

function fitness(x) {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * (((7 * i) % 5) - 1);
  return sum;
}

function parseLines(path) {
  for (const line of readFileSync(path, 'utf8').split('\n')) if (line) JSON.parse(line);
}

/** Each prepares, and returns the work to be measured. That may return a count of evaluations. */
const JOBS = {
  read(reader, path) {
    const text = readFileSync(path, 'utf8');
    return () => problems[reader](text);
  },
  split(path) {
    const text = readFileSync(path, 'utf8');
    return () => text.split(/\s+/).map(Number);
  },
  exportLog: (path) => () => runner.exportRunCsv(path, `${path}.csv`),
  parseSweep: (folder) => () => readdirSync(folder).forEach((name) => parseLines(join(folder, name))),
  readSweep: (folder) => () => runner.readSweep(folder),
  async exportSweep(folder, format) {
    const results = await runner.readSweep(folder);
    return () => runner.exportSweep(results, format, `${folder}.${format}`);
  },
  async statistics(folder) {
    const { plan, trials } = await runner.readSweep(folder);
    const { summarizeCells, rankTests, curvesOf } = library;
    return () => [summarizeCells, rankTests, curvesOf].map((statistic) => statistic(plan, trials));
  },
  ask(kind, bits, query) {
    let calls = 0;
    const analyzer = library.analyze({
      bits: Number(bits),
      goal: 'maximize',
      fitness: (x) => (calls++, fitness(x)),
    });
    return () => analyzer.ask(kind, JSON.parse(query)).then(() => calls);
  },
  call(bits, calls) {
    const x = Uint8Array.from({ length: bits }, () => Math.random() < 0.5);
    return () => {
      for (let call = 0; call < calls; call++) globalThis.value = fitness(x);
    };
  },
  decode(count) {
    const { integer, real, choice, flag, encoding } = library;
    const kinds = [integer(1, 12), real(1e-4, 1, { log: true }), choice(['a', 'b', 'c']), flag()];
    const { bits, decode } = encoding(
      Object.fromEntries(Array.from({ length: count }, (_, i) => [`v${i}`, kinds[i % kinds.length]])),
    );
    const x = Uint8Array.from({ length: bits }, () => Math.random() < 0.5);
    return () => {
      for (let call = 0; call < 20_000; call++) globalThis.value = decode(x);
    };
  },
};

const [name, ...settings] = process.argv.slice(2);
const work = await JOBS[name](...settings);
const started = process.cpuUsage();
const result = await work();
const { user, system } = process.cpuUsage(started);
const calls = typeof result === 'number' ? result : undefined;
console.log(JSON.stringify({ seconds: (user + system) / 1e6, peak: process.resourceUsage().maxRSS, calls }));
