// Moves in a table. One between two rows keeps what every column holds, so it breaks no rule about a column's counts or sum.
import type { Field } from '../field.js';
import { power } from '../math.js';
import type { Random } from '../random.js';
import type { SearchSpace } from '../search-space.js';
import type { Table } from '../tables.js';
import { Basis, MOST_GENES, type Move, type Step } from './move.js';
import { drawAmount, isCounted } from './scalar-moves.js';

const VALUES = [Basis.values];

/** Two rows often agree where they are compared, so a draw tries this many pairs. */
const PAIRS_TRIED = 8;
/** While there are suspects, this share of draws starts in the row of one. */
const FOCUS = 0.9;
/** Longer cycles are seldom taken. */
const LONGEST_CYCLE = 4;

/** A table as it was declared, or turned so that its columns are rows. */
interface Grid {
  rows: number;
  columns: number;
  depth: number;
  /** The gene of each value, row by row, or −1 for one that is held. */
  genes: Int32Array;
  /** The row of each of its genes, which follow one another from `firstGene` on. */
  rowsOfGenes: Int32Array;
  firstGene: number;
  levels: number;
  /** Whether its values are numbers, of which a part can go elsewhere. */
  isAmounts: boolean;
}

/** The genes whose change has broken a rule. What mends it is likely to lie in their rows and columns. */
export class Suspects {
  count = 0;
  readonly genes = new Int32Array(MOST_GENES);

  blame(step: Step): void {
    this.count = Math.min(step.count, MOST_GENES);
    for (let k = 0; k < this.count; k++) this.genes[k] = step.genes[k];
  }

  clear(): void {
    this.count = 0;
  }
}

/** Changes the rows that start at `a` and `b` in `grid.genes`. False if that leads nowhere. */
type Change = (step: Step, grid: Grid, a: number, b: number, genes: Float64Array, random: Random) => boolean;

class TableMove implements Move {
  readonly reach: number;
  readonly isBasic = false;
  readonly #change: Change;
  readonly #grids: Grid[];
  readonly #genes: Float64Array;
  readonly #random: Random;
  readonly #suspects: Suspects;

  constructor(change: Change, grids: Grid[], genes: Float64Array, random: Random, suspects: Suspects) {
    this.#change = change;
    this.#grids = grids;
    this.#genes = genes;
    this.#random = random;
    this.#suspects = suspects;
    this.reach = grids.reduce((sum, grid) => sum + grid.rowsOfGenes.length, 0);
  }

  get bases(): readonly Basis[] {
    return VALUES;
  }

  draw(step: Step): boolean {
    const random = this.#random;
    const grid = this.#grids[random.pick(this.#grids.length)];
    const { rows } = grid;
    const width = grid.columns * grid.depth;
    for (let tried = 0; tried < PAIRS_TRIED; tried++) {
      const suspect = this.drawSuspectRow(grid);
      if (suspect === undefined && this.#change === mend) return false;
      const a = suspect ?? random.pick(rows);
      const b = (a + 1 + random.pick(rows - 1)) % rows;
      step.count = 0;
      if (this.#change(step, grid, a * width, b * width, this.#genes, random)) return true;
    }
    return false;
  }

  private drawSuspectRow({ firstGene, rowsOfGenes }: Grid): number | undefined {
    const { count, genes } = this.#suspects;
    if (count === 0 || this.#random.uniform() >= FOCUS) return undefined;
    const index = genes[this.#random.pick(count)] - firstGene;
    return index >= 0 && index < rowsOfGenes.length ? rowsOfGenes[index] : undefined;
  }
}

/** Exchanges `length` values from `a` on with those from `b` on, as far as the step has room. */
function exchange(step: Step, grid: Grid, a: number, b: number, length: number, genes: Float64Array): void {
  for (let k = 0; k < length && step.count < MOST_GENES; k++) {
    const first = grid.genes[a + k];
    const second = grid.genes[b + k];
    if (first < 0 || second < 0 || genes[first] === genes[second]) continue;
    step.add(first, genes[second]);
    step.add(second, genes[first]);
  }
}

/** One value of a suspect's row changes. */
const mend: Change = (step, { columns, depth, levels, isAmounts, genes: places }, a, _b, genes, random) => {
  const gene = places[a + random.pick(columns * depth)];
  if (gene < 0) return false;
  const level = isAmounts
    ? genes[gene] + (2 * random.pick(2) - 1) * drawAmount(levels - 1, random)
    : (genes[gene] + 1 + random.pick(levels - 1)) % levels;
  step.add(gene, Math.max(0, Math.min(levels - 1, level)));
  return step.values[0] !== genes[gene];
};

const exchangeCell: Change = (step, grid, a, b, genes, random) => {
  const from = random.pick(grid.columns) * grid.depth;
  exchange(step, grid, a + from, b + from, grid.depth, genes);
  return step.count > 0;
};

/** Within a stretch each value keeps its neighbours, so rules about a sequence can break only at its ends. */
const exchangeStretch: Change = (step, grid, a, b, genes, random) => {
  const { columns, depth } = grid;
  // From 2 up, and short ones are the likeliest.
  const length = Math.floor(2 * power((Math.min(columns, MOST_GENES) + 1) / 2, random.uniform()));
  // It may overhang either end, since a stretch that reaches one has only one join.
  const end = 1 + random.pick(columns + length - 1);
  const from = Math.max(0, end - length) * depth;
  exchange(step, grid, a + from, b + from, Math.min(columns, end) * depth - from, genes);
  return step.count > 2;
};

/** Exchanges cells until each row has got back what it gave, which also keeps what both rows hold, as a Latin square needs. */
const exchangeCycle: Change = (step, grid, a, b, genes, random) => {
  const { columns, genes: places } = grid;
  let column = random.pick(columns);
  const given = genes[places[a + column]];
  if (places[a + column] < 0 || places[b + column] < 0 || given === genes[places[b + column]]) return false;
  for (let length = 1; column >= 0 && length <= LONGEST_CYCLE; length++) {
    exchange(step, grid, a + column, b + column, 1, genes);
    const taken = genes[places[b + column]];
    if (taken === given) return true;
    column = -1;
    for (let k = 0, next = random.pick(columns); k < Math.min(columns, MOST_GENES); k++) {
      if (++next === columns) next = 0;
      const first = places[a + next];
      const second = places[b + next];
      if (first < 0 || second < 0 || genes[first] !== taken || genes[second] === taken || step.has(first))
        continue;
      column = next;
      if (genes[second] === given) break;
    }
  }
  return false;
};

/** How much the value at `from` can give to that at `to`. */
function spare({ genes: places, levels }: Grid, from: number, to: number, genes: Float64Array): number {
  return places[from] < 0 || places[to] < 0
    ? 0
    : Math.min(genes[places[from]], levels - 1 - genes[places[to]]);
}

function give(step: Step, grid: Grid, from: number, to: number, amount: number, genes: Float64Array): void {
  step.add(grid.genes[from], genes[grid.genes[from]] - amount);
  step.add(grid.genes[to], genes[grid.genes[to]] + amount);
}

const transfer: Change = (step, grid, a, b, genes, random) => {
  const place = random.pick(grid.columns * grid.depth);
  const most = spare(grid, a + place, b + place, genes);
  if (most === 0) return false;
  give(step, grid, a + place, b + place, drawAmount(most, random), genes);
  return true;
};

/** The amount comes back in another column, which also keeps the sums of both rows. */
const transferAndReturn: Change = (step, grid, a, b, genes, random) => {
  const width = grid.columns * grid.depth;
  const there = random.pick(width);
  const back = (there + (1 + random.pick(grid.columns - 1)) * grid.depth) % width;
  const most = Math.min(spare(grid, a + there, b + there, genes), spare(grid, b + back, a + back, genes));
  if (most === 0) return false;
  const amount = random.pick(2) ? most : drawAmount(most, random);
  give(step, grid, a + there, b + there, amount, genes);
  give(step, grid, b + back, a + back, amount, genes);
  return true;
};

function turned(grid: Grid): Grid {
  const { rows, columns, depth } = grid;
  const genes = grid.genes.map((_, index) => {
    const cell = Math.floor(index / depth);
    return grid.genes[((cell % rows) * columns + Math.floor(cell / rows)) * depth + (index % depth)];
  });
  const rowsOfGenes = rowsIn(genes, grid.firstGene, rows * depth);
  return { ...grid, rows: columns, columns: rows, genes, rowsOfGenes };
}

function rowsIn(genes: Int32Array, firstGene: number, width: number): Int32Array {
  const rows = new Int32Array(genes.reduce((count, gene) => count + Number(gene >= 0), 0));
  genes.forEach((gene, index) => {
    if (gene >= 0) rows[gene - firstGene] = Math.floor(index / width);
  });
  return rows;
}

/** Undefined where nothing is free, or the values are too fine for an exchange to keep anything. */
function gridOf({ starts, ...shape }: Table, { fields }: SearchSpace): Grid | undefined {
  const start = starts.find((bit) => bit >= 0);
  if (start === undefined || 2 * shape.depth > MOST_GENES) return undefined;
  // Where all bits are free, one field has them all, with a gene for each.
  const { scale, gene, from } = fields.findLast((field) => field.from <= start) as Field;
  if (scale.ordered && !isCounted(scale)) return undefined;
  const firstGene = gene + start - from;
  let next = firstGene;
  const genes = starts.map((bit) => (bit < 0 ? -1 : next++));
  const rowsOfGenes = rowsIn(genes, firstGene, shape.columns * shape.depth);
  return {
    ...shape,
    genes,
    rowsOfGenes,
    firstGene,
    levels: scale.count,
    isAmounts: scale.ordered && scale.count > 2,
  };
}

/** Each move is made along the rows and, apart from that, along the columns, so that a search can learn which way pays. */
export function tableMoves(
  tables: readonly Table[],
  space: SearchSpace,
  genes: Float64Array,
  random: Random,
  suspects: Suspects,
): Move[] {
  const declared = tables.flatMap((table) => gridOf(table, space) ?? []);
  const moveOf = (change: Change, grids: Grid[]): Move =>
    new TableMove(change, grids, genes, random, suspects);
  const hasAmounts = ({ isAmounts }: Grid): boolean => isAmounts;
  const moves = [declared, declared.map(turned)].flatMap((grids) => [
    moveOf(mend, grids),
    moveOf(exchangeCell, grids),
    moveOf(exchangeStretch, grids),
    moveOf(
      exchangeCycle,
      grids.filter(({ depth }) => depth === 1),
    ),
    moveOf(transfer, grids.filter(hasAmounts)),
  ]);
  return [...moves, moveOf(transferAndReturn, declared.filter(hasAmounts))].filter(({ reach }) => reach > 0);
}
