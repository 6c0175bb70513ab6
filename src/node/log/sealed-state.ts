// A checkpoint's state as it is stored: devalue's JSON and then the bytes of each buffer, compressed, and behind a
// CRC-32, since Brotli has no check of its own. No runtime owns this format, so any of them resumes another's run.
import { isAnyArrayBuffer } from 'node:util/types';
import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from 'node:zlib';
import { stringify, type StringifyOptions, unflatten } from 'devalue';
import { checkLimit } from '../../space/limits.js';
import { maskSecrets, withSecrets } from '../system/secrets.js';

/** Most of a state is zeros and repeats, which this setting removes at about 1 GB a second. */
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };
const CHECK_BYTES = 4;
/** As base64, and with the rest of its checkpoint, it must fit in a line of a log. */
export const MAX_STATE_BYTES = 80_000_000;
/** A longer list of numbers is stored as bytes, which is many times faster than its digits. */
const SHORT_LIST = 8;
/** A longer `Int32Array` is stored as differences. Most are indices that count up, in which Brotli finds no repeats. */
const SHORT_INDICES = 10_000;

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** By their owner, the fields that `structuredClone` keeps and devalue does not, such as `individual.cost` on an array. */
type Extras = Map<object, [key: string, value: unknown][]>;

/** An instance of a class becomes a plain object, as in `structuredClone`. */
const operations: StringifyOptions['operations'] = {
  shapeOf: (value: object) =>
    Symbol.toStringTag in value
      ? { kind: 'not-plain' }
      : { kind: 'plain', keys: Object.keys(value).filter((key) => key !== '__proto__') },
};

/** A buffer of its own, because a view onto a larger one would be posted whole. Throws if it cannot be stored. */
export function sealState(state: unknown): Uint8Array {
  const compressed = brotliCompressSync(serialize(state), FAST);
  checkLimit('Its compressed size in bytes', compressed.length, MAX_STATE_BYTES, 'save');
  const sealed = new Uint8Array(CHECK_BYTES + compressed.length);
  new DataView(sealed.buffer).setUint32(0, crc32(compressed));
  sealed.set(compressed, CHECK_BYTES);
  return sealed;
}

export function isIntact(sealed: Uint8Array): boolean {
  return (
    sealed.length > CHECK_BYTES &&
    new DataView(sealed.buffer, sealed.byteOffset).getUint32(0) === crc32(sealed.subarray(CHECK_BYTES))
  );
}

export function unsealState(sealed: Uint8Array): unknown {
  if (!isIntact(sealed)) throw new Error('The saved state is damaged, so the run cannot be resumed.');
  return deserialize(brotliDecompressSync(sealed.subarray(CHECK_BYTES)));
}

function serialize(state: unknown): Buffer {
  const buffers: Uint8Array[] = [];
  let size = 0;
  /** Those of long lists of indices. A list comes before its buffer. */
  const stepped = new Set<ArrayBufferLike>();
  const place = (buffer: ArrayBufferLike): number[] => {
    const isStepped = stepped.has(buffer);
    buffers.push(new Uint8Array(isStepped ? stepsOf(buffer) : buffer));
    return [size, (size += buffer.byteLength), ...(isStepped ? [1] : [])];
  };
  // It comes after the state, which fills it, and a Map's iterator sees what is added meanwhile.
  const extras: Extras = new Map();
  const reducers = {
    // This one only takes notes.
    Extras(value: unknown) {
      if (typeof value !== 'object' || value === null) return;
      if (isLongListOfIndices(value)) stepped.add(value.buffer);
      const fields = extraKeysOf(value).map((key): [string, unknown] => [key, Reflect.get(value, key)]);
      if (fields.length > 0) extras.set(value, fields);
    },
    ArrayBuffer: (value: unknown) => typeof value === 'object' && isAnyArrayBuffer(value) && place(value),
    Numbers: (value: unknown) => isLongListOfNumbers(value) && place(Float64Array.from(value).buffer),
    Error: (value: unknown) => value instanceof Error && [value.name, value.message, value.stack],
  };
  const text = JSON.stringify(maskSecrets(JSON.parse(stringify([state, extras], reducers, { operations }))));
  return Buffer.concat([Buffer.from(`${text}\n`), ...buffers]);
}

function deserialize(stored: Buffer): unknown {
  const textEnd = stored.indexOf('\n');
  const bytes = stored.subarray(textEnd + 1);
  const bufferAt = ([from, to, isStepped]: number[]): ArrayBuffer => {
    const { buffer } = new Uint8Array(bytes.subarray(from, to));
    if (isStepped) addUpSteps(new Int32Array(buffer));
    return buffer;
  };
  const table = withSecrets(JSON.parse(stored.toString('utf8', 0, textEnd)));
  const [state, extras]: [unknown, Extras] = unflatten(table, {
    ArrayBuffer: bufferAt,
    Numbers: (place: number[]) => Array.from(new Float64Array(bufferAt(place))),
    Error: ([name, message, stack]: string[]) =>
      Object.assign(new (ERRORS.find((kind) => kind.name === name) ?? Error)(message), { stack }),
  });
  for (const [owner, fields] of extras) {
    const flags = { writable: true, configurable: true, enumerable: !(owner instanceof Error) };
    for (const [key, value] of fields) Object.defineProperty(owner, key, { value, ...flags });
  }
  return state;
}

function isLongListOfIndices(value: object): value is Int32Array {
  return (
    value instanceof Int32Array &&
    value.length > SHORT_INDICES &&
    value.byteLength === value.buffer.byteLength
  );
}

/** The difference of each 32-bit number from the one before it. */
function stepsOf(buffer: ArrayBufferLike): ArrayBufferLike {
  const steps = new Int32Array(buffer).slice();
  for (let i = steps.length - 1; i > 0; i--) steps[i] -= steps[i - 1];
  return steps.buffer;
}

function addUpSteps(steps: Int32Array): void {
  for (let i = 1; i < steps.length; i++) steps[i] += steps[i - 1];
}

function extraKeysOf(value: object): string[] {
  if (!Array.isArray(value))
    return [value instanceof Error ? 'cause' : '__proto__'].filter((key) => Object.hasOwn(value, key));
  const keys = Object.keys(value);
  // The indices come first.
  return keys.slice(keys.findLastIndex((key) => /^(0|[1-9]\d*)$/.test(key)) + 1);
}

function isLongListOfNumbers(value: unknown): value is number[] {
  // Unlike `every`, `findIndex` sees holes.
  return (
    Array.isArray(value) &&
    value.length > SHORT_LIST &&
    value.findIndex((item) => typeof item !== 'number') < 0
  );
}
