// Files of JSON lines, with any line ends. No other file knows of those.
import { createReadStream, fstatSync, readSync, truncateSync, writeFileSync } from 'node:fs';
import { type FileHandle, stat } from 'node:fs/promises';
import { StringDecoder } from 'node:string_decoder';

/** Longer than any record that we write, and short enough to refuse a huge file of another kind quickly. */
export const MAX_LINE_LENGTH = 128 * 2 ** 20;
const CHUNK_BYTES = 2 ** 18;
const FIRST_READ = 2 ** 14;
const LONGEST_READ = 2 ** 20;
const [RETURN, NEWLINE, SPACE] = Buffer.from('\r\n ');

export type Side = 'first' | 'last';

/** A file that cannot be used; the message names the file and the cause. */
export class DataError extends Error {}

/**
 * Calls `visit` with each record and its line number, yielding to the event loop after each chunk,
 * when `onProgress` gets the share of the file that has been read.
 * Blank lines are skipped, and so is a last line that a killed writer left torn; `torn` is then its text.
 */
export async function readJsonLines(
  path: string,
  visit: (record: unknown, line: number) => void,
  onProgress?: (share: number) => void,
): Promise<{ torn?: string }> {
  let line = 0;
  let broken: { line: number; text: string } | undefined;
  const take = (raw: string): void => {
    line++;
    const text = raw.trim(); // Also removes a byte order mark.
    if (text === '') return;
    if (broken) throw new DataError(`Line ${broken.line} of ${path} is not JSON.`);
    let record: unknown;
    try {
      record = JSON.parse(text);
    } catch {
      broken = { line, text };
      return;
    }
    visit(record, line);
  };

  const size = onProgress ? (await stat(path)).size : 0;
  const decoder = new StringDecoder();
  let bytesRead = 0;
  let rest = '';
  let endedInReturn = false;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    const bytes = chunk as Buffer;
    const afterReturn = endedInReturn;
    endedInReturn = bytes.at(-1) === RETURN;
    const [first, ...others] = decoder.write(unifyLineEnds(bytes, afterReturn)).split('\n');
    rest += first;
    for (const next of others) {
      take(rest);
      rest = next;
    }
    if (rest.length > MAX_LINE_LENGTH)
      throw new DataError(`Line ${line + 1} of ${path} is too long to be a record.`);
    bytesRead += bytes.length;
    // The file may grow meanwhile.
    onProgress?.(Math.min(1, bytesRead / size));
  }
  // A line that closes its record and has its line end was written whole, so it is damaged, not torn.
  if (broken && /\},?$/.test(broken.text)) throw new DataError(`Line ${broken.line} of ${path} is not JSON.`);
  take(rest);
  return { torn: broken?.text };
}

/** Turns CRLF and CR into LF, in place and keeping every offset. `afterReturn` is whether the byte before was a CR. */
function unifyLineEnds(bytes: Buffer, afterReturn = false): Buffer {
  if (afterReturn && bytes[0] === NEWLINE) bytes[0] = SPACE;
  for (let at = 0; (at = bytes.indexOf(RETURN, at)) >= 0;)
    bytes[at] = bytes[at + 1] === NEWLINE ? SPACE : NEWLINE;
  return bytes;
}

/** The file's lines from one side inwards, up to one that is too long. */
export async function* linesFrom(file: FileHandle, side: Side): AsyncGenerator<Buffer> {
  const { size } = await file.stat();
  const forwards = side === 'first';
  const pieces: Buffer[] = [];
  const takeLine = (): Buffer => Buffer.concat(forwards ? pieces.splice(0) : pieces.splice(0).reverse());
  for (let done = 0; done < size && pieces.length * LONGEST_READ <= MAX_LINE_LENGTH;) {
    const length = Math.min(size - done, FIRST_READ + done, LONGEST_READ);
    let { buffer } = await file.read(Buffer.alloc(length), 0, length, forwards ? done : size - done - length);
    done += length;
    unifyLineEnds(buffer);
    for (let cut; (cut = forwards ? buffer.indexOf(NEWLINE) : buffer.lastIndexOf(NEWLINE)) >= 0;) {
      const [before, after] = [buffer.subarray(0, cut), buffer.subarray(cut + 1)];
      pieces.push(forwards ? before : after);
      buffer = forwards ? after : before;
      yield takeLine();
    }
    pieces.push(buffer);
    if (done === size) yield takeLine();
  }
}

/** Readies a file for appending: ends its last line, or removes it if it is `torn`. False if that line is no longer the last. */
export function endLastLine(path: string, descriptor: number, torn?: string): boolean {
  const { size } = fstatSync(descriptor);
  // Room for white space around the torn line.
  const tail = Buffer.alloc(Math.min(size, Buffer.byteLength(torn ?? '') + 4096));
  readSync(descriptor, tail, 0, tail.length, size - tail.length);
  const text = unifyLineEnds(tail).toString('latin1');
  if (torn === undefined) {
    if (size > 0 && !text.endsWith('\n')) writeFileSync(descriptor, '\n');
    return true;
  }
  const lineStart = text.trimEnd().lastIndexOf('\n') + 1;
  // The reader drops a last character that is cut in two.
  if (new StringDecoder().write(tail.subarray(lineStart)).trim() !== torn) return false;
  truncateSync(path, size - tail.length + lineStart);
  return true;
}
