import { range, sum } from 'd3-array';
import { createScores } from '../../algorithms/ranking.js';
import { Population } from '../../space/population.js';
import type { SearchSpace } from '../../space/search-space.js';
import { Landscape } from '../landscape/landscape.js';
import { isLinear } from '../landscape/linearity.js';
import { contradicts } from '../landscape/noise.js';
import { feasibleLevels, optimaOf, type Structure } from '../landscape/structure.js';
import { MAX_EXACT_BITS } from '../reports.js';
import { largestOf } from '../rounding.js';
import { WORK } from '../sampling.js';
import type { Scorer } from '../scorer.js';
import { dominanceIn, settingsOf, Tallies } from './tallies.js';

const BATCH = 256;
/** The test of linearity takes time in the cube of its terms. */
const MOST_TERMS = 1100;
const MOST_GENES = 1024;

/** Whether the solutions are few enough to evaluate, and to look at every move from each. */
export function canEnumerate(space: SearchSpace): boolean {
  // Its table has a row for each combination of the fields, which forks rule out.
  if (space.forks.length > 0) return false;
  const solutions = space.count();
  const work = solutions * sum(space.fields, (field) => field.workOfNeighbours());
  return space.genes <= MOST_GENES && solutions <= 2 ** MAX_EXACT_BITS && work <= WORK;
}

/** Every distinct solution. The first field's value changes fastest. */
export class Solutions {
  /** By field. */
  private readonly counts: number[];
  private readonly strides: number[] = [];
  private readonly count: number;
  private readonly genes: Float64Array;

  constructor(
    private readonly scorer: Scorer,
    private readonly space: SearchSpace,
  ) {
    this.counts = space.fields.map((field) => field.count());
    this.count = this.counts.reduce((stride, count) => (this.strides.push(stride), stride * count), 1);
    this.genes = new Float64Array(space.genes);
  }

  /** Undefined if the function turns out to be noisy. */
  async structure(): Promise<Structure | undefined> {
    const { scorer, space, count } = this;
    const scores = createScores(count);
    const batch = new Population(new Uint8Array(BATCH * space.bits), space.bits);
    scorer.begin('Evaluating every solution', count);
    for (let first = 0; first < count; first += BATCH) {
      batch.size = Math.min(BATCH, count - first);
      for (let j = 0; j < batch.size; j++) space.write(this.genesOf(first + j), batch.bytes, j * space.bits);
      await scorer.score(batch, scores, first);
    }
    const landscape = new Landscape(space.bits, scorer.sign, scores, (k) => {
      const string = new Uint8Array(space.bits);
      space.write(this.genesOf(k), string);
      return string;
    });
    if (await contradicts(scorer, landscape)) return undefined;

    const { feasible, levels } = feasibleLevels(landscape);
    const tallies = this.tally(landscape);
    return {
      exhaustive: true,
      noisy: false,
      contexts: count,
      linear: feasible > 0 ? this.isLinear(landscape) : null,
      dominance: dominanceIn(tallies, space.bits, 'fitness'),
      variables: tallies.map((each) => each.report()),
      optima: optimaOf(landscape, levels, (k) => levels[k] === 0 || !this.isImprovable(k, levels)),
      ...(scorer.constrained && {
        constraint: {
          feasible,
          strings: count,
          leastViolation: scores.violations[landscape.order[0]],
          dominance: dominanceIn(tallies, space.bits, 'violation'),
        },
      }),
    };
  }

  private indexIn(k: number, f: number): number {
    return Math.floor(k / this.strides[f]) % this.counts[f];
  }

  private genesOf(k: number): Float64Array {
    const { fields } = this.space;
    for (let f = 0; f < fields.length; f++) fields[f].setIndex(this.indexIn(k, f), this.genes);
    return this.genes;
  }

  private tally({ scores: { costs, violations } }: Landscape): Tallies[] {
    const settings = settingsOf(this.scorer);
    settings.fitness.largest = largestOf(costs);
    if (settings.violation) settings.violation.largest = largestOf(violations);
    return this.space.fields.map((field, f) => {
      const [length, stride, read] = [this.counts[f], this.strides[f], field.createReader()];
      const valueOf = (index: number): unknown => read(this.genesOf(index * stride));
      const tallies = new Tallies(field, length, valueOf, settings);
      const candidates = range(length);
      const numbers = field.scale.ordered ? (candidates.map(field.scale.valueAt) as number[]) : undefined;
      const [line, scores] = [{ length, candidates, numbers }, createScores(length)];
      for (let block = 0; block < this.count; block += stride * length)
        for (let k = block; k < block + stride; k++) {
          for (let i = 0; i < length; i++) {
            scores.costs[i] = costs[k + i * stride];
            scores.violations[i] = violations[k + i * stride];
          }
          tallies.add(line, scores);
        }
      return tallies;
    });
  }

  /** A number has one term, its value scaled to [0, 1]. Every other cell has one of its own. */
  private isLinear(landscape: Landscape): boolean | null {
    const { space } = this;
    if (space.cells > MOST_TERMS) return null;
    const numbers = space.fields.filter(({ scale }) => scale.ordered && scale.count > 1);
    const spare = new Set(numbers.flatMap(({ cell, cells }) => range(cell + 1, cell + cells)));
    const used = range(space.cells).filter((cell) => !spare.has(cell));
    const cells = new Float64Array(space.cells);
    const writeTerms = (k: number, terms: Float64Array): void => {
      const genes = this.genesOf(k);
      space.tally(genes, cells.fill(0));
      for (const {
        cell,
        gene,
        scale: { range: ends, valueAt },
      } of numbers)
        if (ends) cells[cell] = (Number(valueAt(genes[gene])) - ends.min) / (ends.max - ends.min);
      for (let term = 0; term < used.length; term++) terms[term] = cells[used[term]];
    };
    // The first steps of a log scale may be too small to give a slope.
    const downwards = numbers.some(({ scale }) => scale.range?.isLog);
    return isLinear(landscape, used.length, writeTerms, downwards);
  }

  private isImprovable(k: number, levels: Int32Array): boolean {
    const { genes } = this;
    return this.space.fields.some((field, f) => {
      const own = this.indexIn(k, f);
      const improves = (index: number): boolean => {
        const level = levels[k + (index - own) * this.strides[f]];
        return index >= 0 && index < this.counts[f] && level >= 0 && level < levels[k];
      };
      if (field.scale.ordered) return improves(own - 1) || improves(own + 1);
      if (field.isScalar) return field.scale.bins.some(improves);
      field.setIndex(own, genes);
      for (let i = 0; i < field.genes; i++)
        for (let j = i; j < field.places; j++) {
          if (!field.swap(genes, i, j)) continue;
          if (improves(field.indexOf(genes))) return true;
          field.swap(genes, i, j);
        }
      return false;
    });
  }
}
