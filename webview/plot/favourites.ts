// What a variable's chances favour, in the words of its values.
import { bisectLeft, cumsum, maxIndex, mean, range, sort } from 'd3-array';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import type { Field } from '../../src/space/field.js';
import { probabilityOf } from './bins.js';

export interface Favourite {
  text: string;
  /** How firmly it is favoured, from 0 to 1. */
  strength: number;
}

/** Each takes the levels of all cells. */
export type Favour = (field: Field, chances: Uint16Array) => Favourite;

export const ABSENT = 'does not apply';

export function shareApplying(field: Field, chances: Uint16Array = new Uint16Array()): number {
  return field.chanceOfApplying(chances, PROBABILITY_SCALE);
}

/** The same levels, with those of the field taken among the solutions in which it applies. */
export function whereApplying(field: Field, chances: Uint16Array): Uint16Array {
  const share = shareApplying(field, chances);
  if (share === 1 || share === 0) return chances;
  const given = chances.slice();
  for (let cell = field.cell; cell < field.cell + field.cells; cell++)
    given[cell] = Math.min(PROBABILITY_SCALE, Math.round(chances[cell] / share));
  return given;
}

const levelsOf = ({ cell, cells }: Field, chances: Uint16Array): number[] =>
  range(cells).map((own) => probabilityOf(chances, cell + own));

export const favouriteValue: Favour = (field, chances) => {
  const levels = levelsOf(field, chances);
  const top = maxIndex(levels);
  return { text: field.valueNames()[top], strength: levels[top] };
};

export const favouriteFlag: Favour = ({ cell }, chances) => {
  const ofTrue = probabilityOf(chances, cell);
  return { text: String(ofTrue > 0.5), strength: Math.abs(2 * ofTrue - 1) };
};

/** The items that are more often in than out. */
export const favouriteMembers: Favour = (field, chances) => {
  const levels = levelsOf(field, chances);
  const members = field.valueNames().filter((_, item) => levels[item] > 0.5);
  return {
    text: members.join(', ') || 'no item',
    strength: mean(levels, (level) => Math.abs(2 * level - 1)) ?? 0,
  };
};

/** The items by their mean position. Where they repeat or are left out, the surest position chooses first. */
export const favouriteOrder: Favour = (field, chances) => {
  const names = field.valueNames();
  const chanceOf = (item: number, position: number): number =>
    probabilityOf(chances, field.cell + position * names.length + item);
  const order =
    field.isPick || field.genes > names.length
      ? likeliestOrder(field, chances)
      : sort(range(names.length), (item) =>
          mean(names, (_, position) => position * chanceOf(item, position)),
        );
  return { text: order.map((item) => names[item]).join(', '), strength: mean(order, chanceOf) ?? 0 };
};

function likeliestOrder(field: Field, chances: Uint16Array): number[] {
  const genes = new Float64Array(field.gene + field.genes);
  field.createModel(0).likeliest(Float64Array.from(levelsOf(field, chances)), genes);
  return [...genes.subarray(field.gene)];
}

/** The first and the last bin of a number that its middle 80% reach. */
export function middleBins(field: Field, chances: Uint16Array): [first: number, last: number] {
  const sums = cumsum(levelsOf(field, chances));
  const binAt = (share: number): number => bisectLeft(sums, share * sums[sums.length - 1]);
  return [binAt(0.1), binAt(0.9)];
}
