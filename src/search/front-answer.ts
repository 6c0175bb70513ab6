import type { Archive } from '../algorithms/archive/archive.js';
import { Front, type Member } from '../algorithms/archive/front.js';
import { thinEvenly } from '../algorithms/archive/thinning.js';
import type { FrontSnapshot } from '../records/events.js';
import { formatBits } from '../space/bits.js';
import { balancedIndex, flipped, type Objective, type Point, valuesByName } from '../space/objectives.js';
import { Population, unpackBits } from '../space/population.js';
import type { SearchSpace } from '../space/search-space.js';
import type { Answer } from './answer.js';
import { covers } from './front-contenders.js';
import type { RuleBook } from './rule-book.js';
import { Slot, type Tally } from './tally.js';

export interface ShownFront {
  /** Under noise the costs of each are the means of its `samples`, with the standard `errors`. */
  members: (Member & { samples?: number; errors?: Point })[];
  isThinned: boolean;
}

interface Run {
  archive: Archive;
  answer: Answer;
  tally: Tally;
  rules: RuleBook;
}

/** The answer of a run with several objectives: its front, and a balanced member as its best. */
export class FrontAnswer {
  readonly front: Front;
  /** Under noise it stands in for `front`, which then takes nothing more. */
  private measured?: ShownFront = undefined;
  private measurements = 0;
  /** The amounts of the members' rules, by the evaluation that found each. */
  private amounts = new Map<number, readonly number[]>();
  #shown?: ShownFront & { version: number };
  #balancedVersion = 0;
  readonly #objectives: readonly Objective[];
  readonly #run: Run;
  readonly #standard?: { space: SearchSpace; genes: Float64Array; string: Population };

  /** Pass the space as `aliased` where several strings may stand for one solution, as those of a user's algorithm. */
  constructor(objectives: readonly Objective[], run: Run, aliased?: SearchSpace) {
    const { length: bits } = run.tally.bestBits;
    this.front = new Front(objectives.length);
    this.#objectives = objectives;
    this.#run = run;
    this.#standard = aliased && {
      space: aliased,
      genes: new Float64Array(aliased.genes),
      string: new Population(new Uint8Array(bits), bits),
    };
  }

  /** It counts up whenever the front changes. */
  get version(): number {
    return this.front.version + this.measurements;
  }

  get shown(): ShownFront {
    const { version, measured } = this;
    if (measured) return measured;
    if (this.#shown?.version !== version) this.#shown = { ...this.front.shown(), version };
    return this.#shown;
  }

  /** The evaluation at which the front last gained a point; undefined while it has none. */
  get gainedAt(): number | undefined {
    const { archive, answer } = this.#run;
    return archive.best.violation === 0 ? answer.improvedAt : undefined;
  }

  /** Takes the string of the latest evaluation, or a given one, and returns whether it is a new point of the front. */
  offer(
    population: Population,
    index: number,
    costs: Point,
    amounts?: readonly number[],
    evaluation = this.#run.tally.evaluations,
  ): boolean {
    const { answer } = this.#run;
    if (this.measured) return false;
    const standard = this.#standard;
    if (standard) {
      standard.space.read(population.at(index), standard.genes);
      standard.space.write(standard.genes, standard.string.bytes);
      [population, index] = [standard.string, 0];
    }
    const { version } = this;
    const isNew = this.front.offer(population, index, costs, evaluation);
    if (amounts && this.version !== version) this.keepAmounts(evaluation, amounts);
    if (isNew && evaluation > 0) answer.improvedAt = evaluation;
    return isNew;
  }

  private keepAmounts(evaluation: number, amounts: readonly number[]): void {
    const { members } = this.front;
    this.amounts.set(evaluation, amounts);
    if (this.amounts.size <= 2 * members.length) return;
    const kept = new Set(members.map((member) => member.evaluation));
    this.amounts = new Map([...this.amounts].filter(([found]) => kept.has(found)));
  }

  /** Takes the latest estimate under noise. If that is empty, a best that was feasible has had that `violation` since. */
  acceptMeasured(measured: ShownFront, violation: number): void {
    const { answer, archive, tally } = this.#run;
    const before = this.shown.members;
    const isNew = ({ costs, packed }: Member): boolean =>
      !before.some((old) => covers(old.costs, costs) || old.packed.every((byte, at) => byte === packed[at]));
    if (measured.members.some(isNew)) answer.improvedAt = tally.evaluations;
    this.measured = measured;
    this.measurements++;
    this.showBalanced();
    if (measured.members.length > 0 || archive.best.violation > 0) return;
    [archive.best.cost, archive.best.violation] = [0, violation];
    tally.setBest(archive.best.string, 0, violation);
  }

  clear(): void {
    this.measured = undefined;
    this.front.clear();
  }

  /** The strings of up to that many members, spread along the front. */
  spread(count: number): string[] {
    const string = new Uint8Array(this.#run.tally.bestBits.length);
    return thinEvenly(this.shown.members, count).map(({ packed }) => formatBits(unpackBits(packed, string)));
  }

  /** Makes the balanced member the run's best. That takes a pass over the front, so it is done only when the best is read. */
  showBalanced(): void {
    if (this.#balancedVersion === this.version) return;
    this.#balancedVersion = this.version;
    const { members } = this.shown;
    if (members.length === 0) return;
    const { archive, tally, rules } = this.#run;
    const { costs, packed, evaluation, samples, errors } =
      members[balancedIndex(members.map((member) => member.costs))];
    [archive.best.cost, archive.best.violation] = [costs[0], 0];
    const values = flipped(this.#objectives, costs);
    tally.setBest(unpackBits(packed, archive.best.string), values[0], 0, samples, errors?.[0]);
    tally.numbers[Slot.bestEvaluation] = evaluation;
    if (!this.measured) tally.bestViolations = rules.violationsOf(this.amounts.get(evaluation));
    tally.bestObjectives = valuesByName(this.#objectives, values);
    tally.bestErrors = errors?.every(Number.isFinite) ? valuesByName(this.#objectives, errors) : undefined;
  }

  snapshot(evaluations: number): FrontSnapshot {
    const { members, isThinned } = this.shown;
    const size = members[0]?.packed.length ?? 0;
    const strings = new Uint8Array(members.length * size);
    members.forEach(({ packed }, index) => strings.set(packed, index * size));
    return {
      evaluations,
      ...(isThinned && { thinned: true as const }),
      found: Float64Array.from(members, ({ evaluation }) => Math.max(0, evaluation)),
      values: new Float64Array(members.flatMap(({ costs }) => flipped(this.#objectives, costs))),
      strings,
      ...(this.measured && {
        samples: Float64Array.from(members, ({ samples = 1 }) => samples),
        errors: new Float64Array(members.flatMap(({ errors = [] }) => errors)),
      }),
    };
  }
}
