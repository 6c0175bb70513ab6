// What it costs to change each part of one solution, while the rest stays.
import { cross, range } from 'd3-array';
import { sameScore } from '../../evaluation/outcome.js';
import type { Field } from '../../space/field.js';
import type { Fork } from '../../space/fork.js';
import { isPartition, type PartitionField } from '../../space/kinds/groups.js';
import { Population } from '../../space/population.js';
import { Random } from '../../space/random.js';
import type { SearchSpace } from '../../space/search-space.js';
import { cellLabels } from '../../space/value-names.js';
import type { CostsReport, PartCost } from '../reports.js';
import type { Scorer } from '../scorer.js';

/** Of the changes to one part, this many are tried, spread evenly. */
const MOST_CHANGES = 32;
/** A number with many values moves by this share of its scale. */
const NUDGE = 0.01;

/** Alters a copy of the solution's string. */
type Change = (string: Uint8Array) => void;
/** `bit` is the first of its bits. */
type Part = Pick<PartCost, 'name' | 'variable' | 'isSet'> & { bit: number; changes: Change[] };

/** It has no parts where the solution is infeasible or scores in two ways, since a difference would then mean nothing. */
export async function costsAt(
  scorer: Scorer,
  solution: Uint8Array,
  held: Set<number>,
  space?: SearchSpace,
): Promise<CostsReport> {
  const scores = { costs: new Float64Array(1), violations: new Float64Array(1) };
  const costAfter = async (change?: Change): Promise<number | null> => {
    const string = solution.slice();
    change?.(string);
    await scorer.score(new Population(string, scorer.bits), scores);
    return scores.violations[0] > 0 ? null : scores.costs[0];
  };
  const own = scorer.problem.noisy ? null : await costAfter();
  const scoresAsBefore = async (): Promise<boolean> => {
    const again = await costAfter();
    return own !== null && again !== null && sameScore(own, again);
  };
  if (own === null || !(await scoresAsBefore())) return { parts: [], evaluations: scorer.evaluations };

  const changeable = space
    ? partsOfValues(space, solution, held)
    : partsOfBits(solution, scorer.problem.labels);
  scorer.begin(
    'Changing the answer',
    changeable.reduce((sum, { changes }) => sum + changes.length, 0),
  );
  const parts: PartCost[] = [];
  for (const { bit, changes, ...part } of changeable) {
    let loss: number | null = null;
    for (const change of changes) {
      const cost = await costAfter(change);
      if (cost !== null) loss = Math.min(loss ?? Infinity, sameScore(cost, own) ? 0 : cost - own);
    }
    if (changes.length > 0) parts.push({ ...part, loss, ...(held.has(bit) && { isHeld: true }) });
  }
  const largestFirst = ({ loss: a }: PartCost, { loss: b }: PartCost): number =>
    a === b ? 0 : a === null ? -1 : b === null ? 1 : b - a;
  return { parts: (await scoresAsBefore()) ? parts.sort(largestFirst) : [], evaluations: scorer.evaluations };
}

function partsOfBits(solution: Uint8Array, labels?: string[]): Part[] {
  return Array.from(solution, (value, bit) => ({
    name: labels?.[bit] || `bit ${bit}`,
    bit,
    isSet: value === 1,
    changes: [(string) => void (string[bit] = 1 - value)],
  }));
}

function partsOfValues(space: SearchSpace, solution: Uint8Array, held: Set<number>): Part[] {
  const genes = new Float64Array(space.genes);
  space.read(solution, genes);
  const swapping =
    (field: Field, i: number, j: number): Change =>
    (string) => {
      field.swap(genes, i, j);
      field.write(genes, string, 0);
      field.swap(genes, i, j);
    };
  return space.fields.flatMap((field): Part[] => {
    const { name, from, gene, members } = field;
    if (!field.appliesIn(genes)) return [];
    if (field.isSelector) return [{ name, bit: from, changes: reshapings(space, field, genes) }];
    if (field.isScalar) {
      const changes = otherLevels(field, genes[gene]).map(
        (level): Change =>
          (string) =>
            field.writeGene(0, level, string, 0),
      );
      return [{ name, bit: from, changes }];
    }
    if (isPartition(field) && !field.isOrdering)
      return regroupings(field, genes).map(([label, swaps]) => ({
        name: `${name}: ${label}`,
        variable: name,
        bit: from,
        changes: swaps.map(([i, j]) => swapping(field, i, j)),
      }));
    if (!members)
      return [{ name, bit: from, changes: nearSwaps(field, genes).map(([i, j]) => swapping(field, i, j)) }];

    const outsiders = range(field.genes).filter((item) => genes[gene + item] === 0);
    const size = field.genes - outsiders.length;
    const replacements = spread(outsiders.filter((item) => !held.has(from + item)));
    return cellLabels(field).map((label, item) => {
      const isSet = genes[gene + item] === 1;
      const canToggle = isSet ? size > members.min : size < members.max;
      const partners = canToggle ? [item] : isSet ? replacements : [];
      return {
        name: label,
        variable: name,
        bit: from + item,
        isSet,
        changes: partners.map((other) => swapping(field, item, other)),
      };
    });
  });
}

/** Other branches with drawn values, or the list with a member more or less. */
function reshapings(space: SearchSpace, selector: Field, genes: Float64Array): Change[] {
  const fork = space.forks.find((each) => each.selector === selector) as Fork;
  const random = new Random(selector.gene);
  const changes = new Map<string, Change>();
  for (let draw = 0; draw < MOST_CHANGES && selector.count() > 1; draw++) {
    const other = genes.slice();
    fork.reshape(other, random);
    space.blankOut(other, fork.fields);
    changes.set(other.subarray(selector.gene, fork.end).join(), (string) => space.write(other, string));
  }
  return [...changes.values()];
}

/** The swaps of two neighbours that differ, and in a pick those that bring in another item. */
function nearSwaps(field: Field, genes: Float64Array): number[][] {
  const isMove = ([i, j]: number[]): boolean => field.swap(genes, i, j) && field.swap(genes, i, j);
  const neighbours = range(field.genes - 1).map((i) => [i, i + 1]);
  const replacements = cross(spread(range(field.genes)), range(field.genes, field.places));
  return [neighbours, replacements].flatMap((swaps) => spread(swaps.filter(isMove)));
}

/** For each item, the swaps that carry it to another group, or where the sizes forbid that, those that exchange it. */
function regroupings(field: PartitionField, genes: Float64Array): [item: string, swaps: number[][]][] {
  const { min, max, groups: count } = field.variable;
  const groups = field.groupsIn(genes);
  const partners = groups.map(({ length }, own) => {
    const roomy = length > min ? range(count).filter((to) => to !== own && groups[to].length < max) : [];
    const carries = roomy.map((to) => field.genes + ((own + to) % count));
    return spread(carries.length > 0 ? carries : groups.toSpliced(own, 1).flat());
  });
  return field
    .valueNames()
    .map((name, item) => [name, partners[genes[field.gene + item]].map((other) => [item, other])]);
}

function otherLevels({ scale: { count, isBinned } }: Field, level: number): number[] {
  if (!isBinned) return spread(range(count).filter((other) => other !== level));
  const step = Math.ceil(NUDGE * (count - 1));
  return [level - step, level + step].filter((other) => other >= 0 && other < count);
}

function spread<T>(all: T[]): T[] {
  if (all.length <= MOST_CHANGES) return all;
  return range(MOST_CHANGES).map((i) => all[Math.floor((i * all.length) / MOST_CHANGES)]);
}
