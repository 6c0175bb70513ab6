import { isDeepStrictEqual } from 'node:util';
import { loggable } from '../../problem/check-variables.js';
import { type Shape, standardString } from '../../problem/start.js';
import type { StartEvent } from '../../records/events.js';
import { formatBits } from '../../space/bits.js';
import { isPlain } from '../../space/items.js';
import { SearchSpace } from '../../space/search-space.js';
import { createValueDecoder, encodeValues } from '../../space/values.js';
import { mapItems, type PlacedVariable } from '../../space/variables.js';

const asInFormat2 = (items: readonly unknown[]): unknown[] =>
  items.map((item) => (isPlain(item) ? item : JSON.stringify(item).slice(0, 200)));

const alone = (variable: PlacedVariable): PlacedVariable => ({ ...variable, from: 0 });

/**
 * Gives what takes a logged string to the problem as it is now, and throws where its values no longer fit. A variable that has
 * changed goes by its value, as a real of 0.2.0 does, which had 12 bits. It throws at once if no string could fit.
 */
export function createRefit(logged: StartEvent, { bits, variables }: Shape): (string: string) => string {
  const space = variables && new SearchSpace(variables);
  const standard = (string: string): string =>
    space ? formatBits(standardString(string, bits, space)) : string;
  if (!logged.variables || !variables) {
    if (logged.bits !== bits)
      throw new Error(`Its solutions have ${logged.bits} bits, but the problem has ${bits}.`);
    return standard;
  }
  const before = new Map(logged.variables.map((variable) => [variable.name, variable]));
  const now = logged.format < 3 ? mapItems(loggable(variables), asInFormat2) : loggable(variables);
  const parts = variables.map((variable, v): ((string: string) => string) => {
    const old = before.get(variable.name);
    if (!old) throw new Error(`It has no value for ${variable.name}.`);
    const codeIn = (string: string): string => string.slice(old.from, old.from + old.bits);
    if (isDeepStrictEqual(alone(old), alone(now[v]))) return codeIn;
    const [decode, own] = [createValueDecoder([alone(old)]), new SearchSpace([alone(variable)])];
    return (string) => formatBits(encodeValues(own, decode(Uint8Array.from(codeIn(string), Number))));
  });
  return (string) => standard(parts.map((part) => part(string)).join(''));
}
