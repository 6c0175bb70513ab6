import { itemsAsData } from '../space/items.js';
import { checkLimit, COARSE_BITS, MAX_ITEM_TEXT, MAX_TEXT } from '../space/limits.js';
import { SearchSpace } from '../space/search-space.js';
import { mapItems, type PlacedVariable, sizeOf, type Variable } from '../space/variables.js';

/** An object with no more characters of JSON is kept, however many there are. */
const SMALL_ITEM_TEXT = 200;

/** A name for each bit, but the later ones of a real with no step. */
export function labelsOf(variables: readonly PlacedVariable[]): string[] {
  const labels: string[] = [];
  for (const { name, bits, scale } of SearchSpace.of(variables).fields) {
    const named = scale.range && scale.range.step === undefined ? COARSE_BITS : bits;
    for (let bit = 0; bit < bits; bit++)
      labels.push(bits === 1 ? name : bit < named ? `${name}[${bit}]` : '');
  }
  return labels;
}

/** Labels that follow from the variables are neither sent nor stored, so whoever receives a problem adds them. */
export function withLabels<Shape extends { labels?: string[]; variables?: PlacedVariable[] }>(
  shape: Shape,
): Shape {
  return shape.variables && !shape.labels ? { ...shape, labels: labelsOf(shape.variables) } : shape;
}

/** As a log can hold them, with each choice and item as data. */
export function loggable<V extends Variable>(variables: readonly V[]): V[] {
  // A result repeats an item beside each of its chances.
  const share = MAX_TEXT / sizeOf(variables).cells;
  const most = Math.min(MAX_ITEM_TEXT, Math.max(SMALL_ITEM_TEXT, share));
  let characters = 0;
  return mapItems(variables, (items) => {
    const logged = itemsAsData(items, most);
    for (const item of logged) characters += JSON.stringify(item).length;
    checkLimit('The length of the choices as text so far', characters, MAX_TEXT, 'variables');
    return logged;
  });
}
