import { sum } from 'd3-array';
import type { Random } from '../random.js';
import { Affinities } from './affinities.js';
import { AffinityAnnealer } from './affinity-annealer.js';
import type { Groups } from './groups.js';
import { Basis, type Move, type Step } from './move.js';

/** Fewer items are searched quickly without a model. More, in all the partitions together, have too many pairs to learn. */
const ITEMS = { least: 12, most: 200 };
/** The first leap comes after this many steps for each pair of items, and each wait is so much longer than the last. */
const WAIT = { first: 0.5, growth: 1.12 };
/** Of a longer wait, it learns only from so many of the last steps for each pair, which keeps a long run quick. */
const MOST_LEARNT = 2;
/** Before a leap, the model replays this many terms for each step that it has learnt. */
const REPLAY = 400;
const SWEEPS = 100;
/** The annealing starts at this share of a usual change. */
const FIRST_TEMPERATURE = 0.15;
/** A model whose errors are a larger share of the changes than this makes no leap, and is dropped when that has happened so often in a row. */
const POOR = { error: 0.2, times: 4 };

/** What has been learnt of one partition. */
class Lesson {
  readonly model: Affinities;
  steps = 0;
  wait: number;
  poorTimes = 0;
  readonly mostLearnt: number;

  constructor({ field: { sizes } }: Groups) {
    this.model = new Affinities(sizes.items, sizes.groups);
    const pairs = sizes.items ** 2 / 2;
    this.wait = WAIT.first * pairs;
    this.mostLearnt = MOST_LEARNT * pairs;
  }
}

/** Learns from the other moves which items do well together. Now and then it anneals that model, and goes to where it leads. */
export class Leap implements Move {
  readonly reach: number;
  readonly isBasic = false;
  private readonly lessons: Lesson[];
  readonly #all: Groups[];
  readonly #random: Random;

  constructor(all: Groups[], random: Random) {
    const own = all.filter(({ field }) => field.genes >= ITEMS.least && field.sizes.groups > 1);
    const weights = sum(own, ({ field }) => field.genes ** 2);
    this.#all = weights <= ITEMS.most ** 2 ? own : [];
    this.#random = random;
    this.lessons = this.#all.map((groups) => new Lesson(groups));
    this.reach = sum(this.#all, ({ field }) => field.genes);
  }

  get bases(): readonly Basis[] {
    return [Basis.values];
  }

  /** Takes a step between two feasible solutions, before it is made. */
  learn(groups: Groups, step: Step): void {
    const lesson: Lesson | undefined = this.lessons[this.#all.indexOf(groups)];
    if (!lesson || lesson.poorTimes === POOR.times || !Number.isFinite(step.change)) return;
    if (++lesson.steps < lesson.wait - lesson.mostLearnt) return;
    const { model } = lesson;
    const { gene, genes: n } = groups.field;
    groups.refresh();
    model.begin(step.count * (n + 2));
    for (let k = 0; k < step.count; k++) {
      const a = step.genes[k] - gene;
      const pairWith = (b: number): number => (a < b ? a * n + b : b * n + a);
      // The complement, by `^ -1`, marks a term that goes.
      for (let goes = -1; goes <= 0; goes++) {
        const group = goes ? groups.groupOf(a) : step.values[k] | 0;
        model.add(((n + group) * n + a) ^ goes);
        for (let index = groups.sizeOf(group) - 1; index >= 0; index--) {
          const b = groups.memberOf(group, index);
          if (!step.has(gene + b)) model.add(pairWith(b) ^ goes);
        }
      }
      for (let l = 0; l < k; l++) {
        const b = step.genes[l] - gene;
        const wereMates = groups.groupOf(a) === groups.groupOf(b);
        if (wereMates !== (step.values[k] === step.values[l])) model.add(pairWith(b) ^ -wereMates);
      }
    }
    model.learn(step.change);
  }

  draw(step: Step): boolean {
    step.owner = this.lessons.findIndex(({ steps, wait }) => steps >= wait);
    if (step.owner < 0) return false;
    const [lesson, groups] = [this.lessons[step.owner], this.#all[step.owner]];
    const { model, steps, mostLearnt } = lesson;
    lesson.steps = 0;
    lesson.wait *= WAIT.growth;
    model.replay(REPLAY * Math.min(steps, mostLearnt), this.#random);
    lesson.poorTimes = model.error < POOR.error * model.change ? 0 : lesson.poorTimes + 1;
    if (lesson.poorTimes > 0) return false;
    const annealer = new AffinityAnnealer(groups.field.sizes, model.weights, groups.genes);
    const best = annealer.run(SWEEPS, FIRST_TEMPERATURE * model.change, this.#random);
    best.groups.forEach((group, item) => group !== groups.groupOf(item) && groups.send(step, item, group));
    return step.count > 0 && best.change - model.error <= step.allowance;
  }
}
