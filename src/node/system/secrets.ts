// The door to the disk. In memory and on the screen all text is as the user's code gave it.
import { createHash } from 'node:crypto';
import { UsageError } from '../../space/usage-error.js';

const SECRET_NAME = /(TOKEN|SECRETS?|PASSW(OR)?D|PASSPHRASE|CREDENTIALS?|APIKEY|_PASS|_PWD)(_|\d|$)/i;
/** These also name harmless things, as in SORT_KEY=length, so the value must look like a key too. */
const DOUBTFUL_NAME = /(KEY|AUTH|AUTHORIZATION|(^|_)PAT|COOKIE|DSN|WEBHOOK)(_|\d|$)/i;
const KEY_LIKE = /^(?=.*\d).{8}|.{16}/s;
const PLACE_NAME = /_(FILE|PATH|DIR|SOCK)$/i;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/;
/** A shorter value would match ordinary text. */
const MIN_LENGTH = 6;

/** The fields of a record whose text, keys included, comes from the user. The others hold our own words, bits and digests. */
const USERS_FIELDS = new Set([
  ...[
    'message',
    'causes',
    'description',
    'svg',
    'labels',
    'choices',
    'items',
    'values',
    'names',
    'violations',
    'objectives',
    'standardErrors',
  ],
  ...[
    'params',
    'hold',
    'point',
    'name',
    'problem',
    'configuration',
    'source',
    'imports',
    'inputs',
    'changes',
  ],
]);

/** How a secret may be written, by the last words of its mask. Where two agree, the later counts. */
const FORMS: Record<string, (secret: string) => string> = {
  ' in JSON': (secret) => JSON.stringify(secret).slice(1, -1),
  ' in a URL': encodeURIComponent,
  '': (secret) => secret,
};
const MASK = /\[masked \$([^\s\]]+)( in JSON| in a URL|)\]/g;

export type Secret = [name: string, value: string];

/** A stored record has a check for each secret that was masked in it. */
interface Masked {
  masked?: Record<string, string>;
}

/** Taken at once, so that looking for secrets never counts as a read by the user's code. */
const { env } = process;
/** The names, by value, of those that the user's code loaded in another thread or process, as from a `.env` file. */
const learnt = new Map<string, string>();

export function learnSecrets(secrets: Secret[]): void {
  for (const [name, value] of secrets) learnt.set(value, name);
}

function knownSecrets(): Secret[] {
  const own = Object.entries(env).flatMap(([name, value = '']): Secret[] => {
    const isSecret = SECRET_NAME.test(name) || (DOUBTFUL_NAME.test(name) && KEY_LIKE.test(value));
    const secret = isSecret && !PLACE_NAME.test(name) ? value.trim() : URL_PASSWORD.exec(value)?.[1];
    return secret !== undefined && secret.length >= MIN_LENGTH ? [[name, secret]] : [];
  });
  return [...Array.from(learnt, ([value, name]): Secret => [name, value]), ...own];
}

/** It tells most other values of a variable from this one, and is too short to find the value by. */
const checkOf = (value: string): string => createHash('sha256').update(value).digest('hex').slice(0, 2);

/** Every way to write a secret. The pattern takes the longest first, and passes over what is masked already. */
function spellings(): { pattern: RegExp; meanings: Map<string, { secret: Secret; form: string }> } {
  const meanings = new Map(
    knownSecrets().flatMap((secret) =>
      Object.entries(FORMS).map(([form, write]) => [write(secret[1]), { secret, form }] as const),
    ),
  );
  const literals = [...meanings.keys()]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return { pattern: new RegExp([MASK.source, ...literals].join('|'), 'g'), meanings };
}

export function findSecrets(text: string): Iterable<RegExpExecArray> {
  return text.matchAll(spellings().pattern);
}

/** Most records hold no text of the user's, so the environment is read only at the first. */
function createMasker(found = new Set<Secret>()): (text: string) => string {
  let known: ReturnType<typeof spellings> | undefined;
  return (text) => {
    const { pattern, meanings } = (known ??= spellings());
    return text.replace(pattern, (match) => {
      const meaning = meanings.get(match);
      if (meaning) found.add(meaning.secret);
      return meaning ? `[masked $${meaning.secret[0]}${meaning.form}]` : match;
    });
  };
}

function createUnmasker(secrets: Secret[], onMissing?: (name: string) => void): (text: string) => string {
  const values = new Map(secrets);
  return (text) =>
    text.replace(MASK, (mask, name: string, form: string) => {
      const value = values.get(name);
      if (value === undefined) onMissing?.(name);
      return value === undefined ? mask : FORMS[form](value);
    });
}

/** Masks the user's text in what is exported. */
export function withoutSecrets<T>(record: T): T {
  return mapText(record, createMasker(), false);
}

/** Masks all the text in a value. */
export function maskSecrets<T>(value: T): T {
  return mapText(value, createMasker(), true);
}

export function secretsIn(record: unknown): Secret[] {
  const found = new Set<Secret>();
  mapText(record, createMasker(found), false);
  return [...found];
}

/** A record of a log or a sweep, as it is written. */
export function toDisk<T>(record: T): T {
  const found = new Set<Secret>();
  const stored = mapText(record, createMasker(found), false);
  if (found.size === 0) return record;
  const checks = Object.fromEntries([...found].map(([name, value]) => [name, checkOf(value)]));
  return { ...stored, masked: { ...(record as Masked).masked, ...checks } };
}

/** A record as it was, as far as its secrets still have the values that they had. */
export function fromDisk<T>(record: T): T {
  const { masked } = Object(record) as Masked;
  if (!masked) return record;
  const same = knownSecrets().filter(([name, value]) => masked[name] === checkOf(value));
  return mapText(record, createUnmasker(same), false);
}

/** Fills each mask with its variable's present value, if it has one, so that a renewed token serves too. */
export function unmaskSecrets(text: string): string {
  return createUnmasker(knownSecrets())(text);
}

/** The same for a value that the user's code will get, where a mask must not pass for the secret. */
export function withSecrets<T>(value: T): T {
  const refuse = (name: string): never => {
    throw new UsageError(`The value of the environment variable ${name} was not stored. Set it to go on.`);
  };
  return mapText(value, createUnmasker(knownSecrets(), refuse), true);
}

export function hasMask(text: string): boolean {
  return text.search(MASK) >= 0;
}

/** Unchanged parts are not copied. */
function mapText<T>(value: T, change: (text: string) => string, isUsers: boolean): T {
  if (typeof value === 'string') return isUsers ? (change(value) as T) : value;
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item === 'number')) return value;
    const items = value.map((item) => mapText(item, change, isUsers));
    return items.some((item, index) => !Object.is(item, value[index])) ? (items as T) : value;
  }
  let isChanged = false;
  const entries = Object.entries(value).map(([key, item]) => {
    // A skipped call's `failure` is its message.
    const isUsersField = USERS_FIELDS.has(key) || (key === 'failure' && typeof item === 'string');
    const entry = [isUsers ? change(key) : key, mapText(item, change, isUsers || isUsersField)];
    isChanged ||= entry[0] !== key || !Object.is(entry[1], item);
    return entry;
  });
  return isChanged ? Object.fromEntries(entries) : value;
}
