// One call of the user's `draw`, which can neither fail a run nor take its random numbers.
import { type Bits, BitsCopier } from '../space/bits.js';
import { cut } from '../space/cut.js';
import { MAX_DRAWING } from '../space/limits.js';
import { withOwnStream } from '../space/seeded-random.js';
import { quote } from '../space/usage-error.js';
import { isPromise } from '../space/rules.js';

const MAX_MESSAGE = 500;
/** Up to the name of the root element, past any declaration, doctype and comments. */
const OPENING = /^(?:<\?[^>]*>\s*|<!DOCTYPE[^>]*>\s*|<!--(?:(?!-->)[^])*-->\s*)*<svg(?=[\s/>])/;
const HAS_NAMESPACE = /^[^>]*\sxmlns\s*=/;

export interface Drawn {
  svg?: string;
  failure?: string;
}

export function drawSolution(draw: (x: Bits) => unknown, string: Uint8Array): Drawn {
  try {
    return readDrawing(withOwnStream(() => draw(new BitsCopier(string.length).copy(string))));
  } catch (error) {
    return { failure: `It threw ${error instanceof Error ? cut(String(error), MAX_MESSAGE) : quote(error)}` };
  }
}

function readDrawing(value: unknown): Drawn {
  if (isPromise(value)) {
    // A rejection that nobody handles would end the run.
    Promise.resolve(value).catch(() => undefined);
    return { failure: 'It returned a promise, and must return its text at once.' };
  }
  const text = typeof value === 'string' ? value.trim() : '';
  if (text.length > MAX_DRAWING) {
    const [length, limit] = [text.length, MAX_DRAWING].map((count) => count.toLocaleString('en-US'));
    return { failure: `It returned ${length} characters, and the limit is ${limit}.` };
  }
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return { failure: `It must return text that starts with <svg, not ${quote(value)}.` };
  // An image without its namespace shows nothing.
  const rest = text.slice(opening.length);
  return { svg: HAS_NAMESPACE.test(rest) ? text : `${opening} xmlns="http://www.w3.org/2000/svg"${rest}` };
}
