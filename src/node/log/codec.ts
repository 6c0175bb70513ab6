// Between events and the records of a log. The schemas say which fields are packed.
import * as z from 'zod/mini';
import { BAND_WORDS } from '../../records/bands.js';
import { checkRecorded } from '../../records/evaluations.js';
import type {
  AskedEvent,
  EvaluationsEvent,
  FrontSnapshot,
  HistoryEvent,
  Linkage,
  LoggedEvent,
  StartEvent,
  ToldEvent,
} from '../../records/events.js';
import { toJson } from '../../records/json.js';
import {
  decode,
  LATER_EVENTS,
  STORAGE,
  type Storage,
  type Vector,
  wrongField,
} from '../../records/schemas.js';
import { checkCount, ScoreReader } from '../../search/outside/scores.js';
import { FRONT_SIZE, MAX_RECORDED, MAX_RECORDED_BITS, roomInHistory } from '../../space/limits.js';
import { SearchSpace } from '../../space/search-space.js';
import { unitsOf } from '../../space/units.js';
import { fromDisk, toDisk } from '../system/secrets.js';
import { compactStart, packSolutions, unpackSolutions } from './compact.js';
import { bitsToBytes, bytesToBits, fromBase64, isPacked, VectorChain } from './vectors.js';

type Fields = Record<string, unknown>;
type LaterEvent = Exclude<LoggedEvent, StartEvent>;
type PackedField = Storage & { name: string; chain: VectorChain };

/** For a vector that does not have one entry for each bit. */
const MAX_VECTOR_LENGTH = 2 ** 24;

const SCHEMAS = new Map<string, z.ZodMiniObject>(
  LATER_EVENTS.map((schema) => [schema.shape.type.def.values[0], schema]),
);

function storageOf(field: z.core.$ZodType): Storage | undefined {
  return field instanceof z.ZodMiniOptional ? storageOf(field.def.innerType) : STORAGE.get(field);
}

/** By the type of record, each with a new chain. */
function packedFields(): Map<string, PackedField[]> {
  const fieldsOf = ({ shape }: z.ZodMiniObject): PackedField[] =>
    Object.entries(shape).flatMap(([name, field]) => {
      const storage = storageOf(field);
      return storage ? { ...storage, name, chain: new VectorChain() } : [];
    });
  return new Map([...SCHEMAS].map(([type, schema]) => [type, fieldsOf(schema)]));
}

/** Gives each event's line. The lines depend on each other, so all of them must be written, in order. */
export function createEncoder(): (event: LoggedEvent) => string {
  const fields = packedFields();
  return (event) => {
    const plain: Fields = { ...toDisk(event.type === 'start' ? compactStart(event) : event) };
    packSolutions(plain);
    let packed = '';
    for (const field of fields.get(event.type) ?? []) {
      const value = plain[field.name] as Vector | string | undefined;
      if (value === undefined) continue;
      plain[field.name] = undefined;
      packed += `,"${field.name}":${encodeField(value, field)}`;
    }
    return `${toJson(plain).slice(0, -1)}${packed}}\n`;
  };
}

/** Base64 needs no escapes, so it is joined on rather than scanned by the JSON encoder. */
function encodeField(value: Vector | string, { as, chain, alone, plainUpTo = -1 }: PackedField): string {
  if (value.length <= plainUpTo) return JSON.stringify(typeof value === 'string' ? value : Array.from(value));
  const vector = typeof value === 'string' ? bitsToBytes(value) : value;
  if (as === 'bytes')
    return `"${Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString('base64')}"`;
  const [link, text] = (alone ? new VectorChain() : chain).pack(vector);
  return `[${link},"${text}"]`;
}

/** Decodes the records after `start`, in order. A type of record that it does not know gives undefined. */
export function createDecoder(start: StartEvent): (record: unknown) => LaterEvent | undefined {
  const { bits, format, variables } = start;
  const fields = packedFields();
  const { cells, binned = [] } = variables ? SearchSpace.of(variables) : {};
  const checkOutside = createOutsideCheck(start);
  return (given) => {
    const record: Fields = { ...fromDisk(given as Fields) };
    const { type } = record;
    if (typeof type !== 'string' || type === 'start') throw wrongField('type');
    const schema = SCHEMAS.get(type);
    if (!schema) return undefined;
    for (const field of fields.get(type) ?? []) {
      if (record[field.name] === undefined) continue;
      try {
        const stored = format === 1 ? fromFormat1(record[field.name], field) : record[field.name];
        const value = (record[field.name] = decodeField(stored, field, bits));
        if (field.perBit && (value as Vector).length !== bits) throw new RangeError();
      } catch {
        throw wrongField(field.name);
      }
    }
    unpackSolutions(record, bits);
    const event = decode(schema, record) as LaterEvent;
    checkStrings(event, bits);
    if (event.type === 'asked' || event.type === 'told') checkOutside(event);
    if (event.type === 'evaluations') checkEvaluations(event, start);
    if (event.type === 'history') checkHistory(event, start);
    if (event.type === 'front' || (event.type === 'checkpoint' && event.found)) checkFront(event, start);
    if (event.type === 'interactions') checkLinkage(event, unitsOf({ bits, variables }).count);
    if ('chances' in event && event.chances && event.chances.length !== cells) throw wrongField('chances');
    if ('bands' in event && event.bands && event.bands.length !== BAND_WORDS * binned.length)
      throw wrongField('bands');
    if (event.type === 'frame' && event.paths && event.paths.length !== (event.chances ? cells : bits))
      throw wrongField('paths');
    return event;
  };
}

/** The whole migration: format 1 differs only in that a frame's vectors are base64 of their own bytes. */
function fromFormat1(value: unknown, { as }: Storage): unknown {
  return typeof as === 'function' && typeof value === 'string' ? new as(fromBase64(value)) : value;
}

function decodeField(value: unknown, { as, chain, perBit, plainUpTo }: PackedField, bits: number): unknown {
  if (as === 'bytes') return new Uint8Array(fromBase64(value as string));
  if (as === 'bits')
    return isPacked(value) ? bytesToBits(chain.unpack(value, Uint8Array, Math.ceil(bits / 8)), bits) : value;
  if (isPacked(value)) return chain.unpack(value, as, perBit ? bits : MAX_VECTOR_LENGTH);
  return plainUpTo && Array.isArray(value) && value.every(Number.isFinite) ? new as(value) : value;
}

/** Ids follow each other, and each score fits the problem. */
function createOutsideCheck({
  outside,
  bits,
  objectives,
}: StartEvent): (event: AskedEvent | ToldEvent) => void {
  let reader = new ScoreReader(objectives);
  let asked = 0;
  return (event) => {
    if (!outside) throw wrongField('type');
    if (event.type === 'asked') {
      const count = event.strings.length / Math.ceil(bits / 8);
      if (event.first !== asked + 1) throw wrongField('first');
      if (!Number.isInteger(count) || count > event.wanted) throw wrongField('strings');
      checkCount(event.wanted, asked, bits);
      asked += count;
      return;
    }
    // A correction may have replaced the only score that named other rules.
    if (event.corrected) reader = new ScoreReader(objectives);
    for (const { id, score } of event.scores) {
      if (id < 1 || id > asked) throw wrongField('id');
      reader.read(score, 'solution', id);
    }
  };
}

function checkEvaluations(event: EvaluationsEvent, start: StartEvent): void {
  const last = event.first + event.kinds.length - 1;
  if (last > MAX_RECORDED || last * start.bits > MAX_RECORDED_BITS) throw wrongField('first');
  checkRecorded(event, start);
}

function checkHistory(
  { violations, scores, strings, taken }: HistoryEvent,
  { bits, objectives }: StartEvent,
): void {
  if (violations.length > roomInHistory(bits) || !violations.every((each) => each >= 0))
    throw wrongField('violations');
  const numbers = violations.filter((each) => each === 0).length * (objectives?.length ?? 1);
  if (
    scores.length !== numbers ||
    scores.some((each) => (objectives ? !Number.isFinite(each) : Number.isNaN(each)))
  )
    throw wrongField('scores');
  if (strings.length !== violations.length * Math.ceil(bits / 8)) throw wrongField('strings');
  if (taken > violations.length) throw wrongField('taken');
}

function checkFront(front: Partial<FrontSnapshot>, { bits, objectives }: StartEvent): void {
  const { found = [], values, strings, samples, errors } = front;
  if (!objectives) throw new Error('it holds a front, but the run has one objective');
  const numbers = found.length * objectives.length;
  if (found.length > FRONT_SIZE) throw wrongField('found');
  if (values?.length !== numbers || !values.every(Number.isFinite)) throw wrongField('values');
  if (strings?.length !== found.length * Math.ceil(bits / 8)) throw wrongField('strings');
  if (samples && samples.length !== found.length) throw wrongField('samples');
  if (errors?.length !== (samples && numbers)) throw wrongField('errors');
}

function checkLinkage({ pairs, groups, idle = [] }: Linkage, units: number): void {
  const named = [...groups.flat(), ...idle];
  if (named.some((unit) => unit >= units) || new Set(named).size < named.length) throw wrongField('groups');
  const grouped = new Set(groups.flat());
  if (!pairs.every(([i, j]) => grouped.has(i) && grouped.has(j))) throw wrongField('pairs');
}

function checkStrings(event: LaterEvent, bits: number): void {
  if (event.type === 'frame') return;
  if ('top' in event && event.top?.some((solution) => solution.bits.length !== bits)) throw wrongField('top');
  if ('best' in event && event.best && event.best.bits.length !== bits) throw wrongField('best.bits');
  if (event.type === 'checkpoint' && event.witnesses?.some((witness) => witness.bits.length !== bits))
    throw wrongField('witnesses');
}
