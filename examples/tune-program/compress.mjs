// The program to tune. It compresses a synthetic sensor recording and prints the size and the time that it took.
// Usage: node compress.mjs [--level 1-9] [--memory 1-9] [--strategy NAME] [--delta] [--split]
import { parseArgs } from 'node:util';
import { constants, deflateSync } from 'node:zlib';

const { values } = parseArgs({
  options: {
    level: { type: 'string', default: '6' },
    memory: { type: 'string', default: '8' },
    strategy: { type: 'string', default: 'default_strategy' },
    delta: { type: 'boolean' }, // Store differences between readings.
    split: { type: 'boolean' }, // Store all the low bytes, then all the high ones.
  },
});

let readings = Int16Array.from({ length: 200_000 }, (_, t) => 9000 * Math.sin(t / 300) + 4 * Math.sin(t * t));
const start = performance.now();
if (values.delta) readings = readings.map((reading, t, all) => reading - (all[t - 1] ?? 0));
let bytes = new Uint8Array(readings.buffer);
if (values.split)
  bytes = bytes.map((_, i, all) => all[2 * (i % readings.length) + (i < readings.length ? 0 : 1)]);

const packed = deflateSync(bytes, {
  level: Number(values.level),
  memLevel: Number(values.memory),
  strategy: constants[`Z_${values.strategy.toUpperCase()}`],
});
const milliseconds = performance.now() - start;
process.stdout.write(`${JSON.stringify({ bytes: packed.length, milliseconds })}\n`);
