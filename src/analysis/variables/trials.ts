import { range, sum } from 'd3-array';
import { createScores, type Scores } from '../../algorithms/ranking.js';
import { Population } from '../../space/population.js';
import type { Random } from '../../space/random.js';
import type { Field } from '../../space/field.js';
import type { SearchSpace } from '../../space/search-space.js';
import { PROBE_ERROR_RATE } from '../probe/roles.js';
import { agree, type Magnitudes, magnitudesOf } from '../rounding.js';
import type { Scorer } from '../scorer.js';
import { candidatesOf, costOfTrying, MOVES_TRIED } from './plan.js';
import { type Settings, settingsOf, Tallies } from './tallies.js';

const MOST_SHUFFLES = 1000;

export interface Sampling {
  scorer: Scorer;
  space: SearchSpace;
  random: Random;
  noisy: boolean;
  /** Only changes of the drawn solutions are tried, which leaves the linearity of subsets and orderings untested. */
  local?: boolean;
}

/** Changes one field at a time in sampled solutions. */
export class Trials {
  readonly tallies: Tallies[];
  /** A feasible solution had an infinite fitness. */
  infinite = false;
  /** A solution scored two values, though none was expected to. Nothing that was tallied counts then. */
  contradicted = false;
  private readonly settings: Settings;
  private readonly largest: Magnitudes = { cost: 0, violation: 0 };
  private readonly movable: Field[];
  /** The first measured effect of each change from one choice to another. */
  private readonly changes = new Map<string, number>();

  /** Under noise, all the tests together err at the probe's rate. */
  constructor(
    private readonly sampling: Sampling,
    fields: Field[],
  ) {
    const { scorer, space, noisy } = sampling;
    this.settings = settingsOf(scorer);
    const scores = Object.values(this.settings);
    if (noisy)
      for (const settings of scores) settings.errorRate = PROBE_ERROR_RATE / (fields.length * scores.length);
    this.movable = space.fields.filter((field) => field.count() > 1);
    this.tallies = fields.map((field) => {
      const levels = candidatesOf(field);
      return new Tallies(field, levels.length, (index) => field.scale.valueAt(levels[index]), this.settings);
    });
  }

  async run(samples: number, draw: (sample: number) => Float64Array): Promise<void> {
    const cost = sum(this.tallies, ({ field }) => costOfTrying(field));
    const { scorer, noisy, local } = this.sampling;
    const moves = local && !noisy ? 2 * MOVES_TRIED : MOVES_TRIED;
    scorer.begin('Changing each variable', samples * (cost + 2));
    for (let sample = 0; sample < samples; sample++) {
      const genes = draw(sample);
      if (!noisy) await this.confirm([genes], await this.score([genes]));
      for (const tallies of this.tallies) {
        if (this.contradicted) return;
        if (tallies.field.count() === 1 || !tallies.field.appliesIn(genes)) continue;
        if (tallies.field.isScalar) await this.tryValues(tallies, genes);
        else for (let move = 0; move < moves; move++) await this.tryMove(tallies, genes, move > 0);
      }
    }
  }

  /** A number also tries its own level and the next ones, which a tight constraint may be alone in allowing. */
  private async tryValues(tallies: Tallies, genes: Float64Array): Promise<void> {
    const { scale, gene } = tallies.field;
    const fixed = candidatesOf(tallies.field);
    const near = (scale.ordered ? [-1, 0, 1] : [0]).map((step) => genes[gene] + step);
    const levels = [...new Set([...fixed, ...near])]
      .filter((level) => level >= 0 && level < scale.count)
      .sort((a, b) => a - b);
    const costs = await this.tryLine(
      tallies,
      levels.map((level) => genes.with(gene, level)),
      levels.map((level) => fixed.indexOf(level)),
      scale.ordered ? (levels.map(scale.valueAt) as number[]) : undefined,
    );
    const first = costs.findIndex(Number.isFinite);
    for (let i = first + 1; i < levels.length && first >= 0 && !scale.ordered; i++) {
      const [key, change] = [`${gene} ${levels[first]} ${levels[i]}`, costs[i] - costs[first]];
      if (this.changes.has(key)) tallies.fitness.expectEqual(change, Number(this.changes.get(key)));
      else if (Number.isFinite(change)) this.changes.set(key, change);
    }
  }

  /** Makes one swap here, and again after other moves: on a linear function it has the same effect. */
  private async tryMove(tallies: Tallies, genes: Float64Array, far: boolean): Promise<void> {
    const { movable } = this;
    const { random, noisy, local } = this.sampling;
    const { field } = tallies;
    const moved = genes.slice();
    const [i, j] = field.moveAtRandom(moved, random);
    if (noisy) return void (await this.tryLine(tallies, [genes, genes, moved]));
    const here = await this.tryLine(tallies, [genes, moved]);
    if (local) return;

    const other = genes.slice();
    const pinned = [i, j].filter((place) => place < field.genes).map((place) => field.gene + place);
    for (let left = far ? Math.min(MOST_SHUFFLES, 2 * field.genes) : 1; left > 0; left--) {
      const target = random.below(2) ? field : movable[random.below(movable.length)];
      const [a, b] = target.moveAtRandom(other, random);
      if (pinned.some((gene) => other[gene] !== genes[gene])) field.swap(other, a, b);
    }
    const otherMoved = other.slice();
    if (other.every((value, gene) => value === genes[gene]) || !field.swap(otherMoved, i, j)) return;
    const there = await this.tryLine(tallies, [other, otherMoved]);
    tallies.fitness.expectEqual(here[1] - here[0], there[1] - there[0]);
  }

  /** Gives the costs, with NaN where infeasible. */
  private async tryLine(
    tallies: Tallies,
    line: Float64Array[],
    candidates = line.map(() => -1),
    numbers?: number[],
  ): Promise<Float64Array> {
    const scores = await this.score(line);
    const { changed } = tallies.fitness;
    tallies.add({ length: line.length, candidates, numbers }, scores);
    // One change decides that a variable matters, so the first is scored again to catch rare noise.
    if (!this.sampling.noisy && changed === 0 && tallies.fitness.changed > 0)
      await this.confirm(line, scores);
    const costs = tallies.costs.slice(0, line.length);
    this.infinite ||= costs.some((cost) => Math.abs(cost) === Infinity);
    return costs;
  }

  private async confirm(line: Float64Array[], first: Scores): Promise<void> {
    const { length } = line;
    const both = createScores(2 * length);
    for (const [at, { costs, violations }] of [first, await this.score(line)].entries()) {
      both.costs.set(costs, at * length);
      both.violations.set(violations, at * length);
    }
    this.contradicted ||= range(length).some((i) => !agree(both, i, length + i, this.largest));
  }

  private async score(line: Float64Array[]): Promise<Scores> {
    const { largest, settings } = this;
    const { scorer, space } = this.sampling;
    const population = new Population(new Uint8Array(line.length * space.bits), space.bits);
    line.forEach((genes, j) => space.write(genes, population.bytes, j * space.bits));
    const scores = createScores(line.length);
    await scorer.score(population, scores);
    const { cost, violation } = magnitudesOf(scores);
    settings.fitness.largest = largest.cost = Math.max(largest.cost, cost);
    largest.violation = Math.max(largest.violation, violation);
    if (settings.violation) settings.violation.largest = largest.violation;
    return scores;
  }
}
