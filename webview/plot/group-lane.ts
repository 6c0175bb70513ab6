// What the charts show of a partition, ordered or not.
import { mean, range } from 'd3-array';
import { PROBABILITY_SCALE } from '../../src/records/events.js';
import type { PartitionField } from '../../src/space/kinds/groups.js';
import type { Favourite } from './favourites.js';

type Favourites = (chances: Uint16Array) => Favourite[];

const known = new WeakMap<PartitionField, Favourites>();

/** Each group of the likeliest value. Its strength is the mean chance of its members where they stand. */
export function favouriteGroups(field: PartitionField, chances: Uint16Array): Favourite[] {
  if (!known.has(field)) known.set(field, createFavourites(field));
  return (known.get(field) as Favourites)(chances);
}

function createFavourites(field: PartitionField): Favourites {
  const { gene, cell, cells, scale, isOrdering } = field;
  const [model, names] = [field.createModel(0), field.valueNames()];
  const genes = new Float64Array(gene + field.genes);
  const byFrame = new WeakMap<Uint16Array, Favourite[]>();
  const favourites: Favourites = (chances) => {
    const own = Float64Array.from(chances.subarray(cell, cell + cells));
    model.likeliest(own, genes);
    const chanceAt = (index: number): number =>
      own[index * scale.count + genes[gene + index]] / PROBABILITY_SCALE;
    const overall = mean(range(field.genes), chanceAt) as number;
    return field.groupsIn(genes).map((members) => ({
      text: members.map((item) => names[item]).join(', ') || 'empty',
      strength:
        mean(members, (item) => chanceAt(isOrdering ? genes.indexOf(item, gene) - gene : item)) ?? overall,
    }));
  };
  return (chances) => {
    if (!byFrame.has(chances)) byFrame.set(chances, favourites(chances));
    return byFrame.get(chances) as Favourite[];
  };
}

/** The group of an item, in the genes of a solution. */
export function groupOfItem(field: PartitionField, item: number, genes: ArrayLike<number>): number {
  if (!field.isOrdering) return genes[field.gene + item];
  const separator = field.variable.items.length;
  let group = 0;
  for (let gene = field.gene; genes[gene] !== item; gene++) if (genes[gene] === separator) group++;
  return group;
}
