import type { Archive } from '../algorithms/archive/archive.js';
import { Front } from '../algorithms/archive/front.js';
import type { FrontSnapshot } from '../records/events.js';
import { unpackBits } from '../space/bits.js';
import { balancedIndex, flipped, type Objective, valuesByName } from '../space/objectives.js';
import { Slot, type Tally } from './tally.js';

/** The answer of a run with several objectives: its front, and a balanced member as its best. */
export class FrontAnswer {
  readonly front: Front;
  #shownVersion = 0;
  readonly #objectives: readonly Objective[];
  readonly #archive: Archive;
  readonly #tally: Tally;

  constructor(objectives: readonly Objective[], archive: Archive, tally: Tally) {
    this.front = new Front(objectives.length);
    this.#objectives = objectives;
    this.#archive = archive;
    this.#tally = tally;
  }

  /** Makes the balanced member the run's best. That takes a pass over the front, so it is done only when the best is read. */
  showBalanced(): void {
    const { front } = this;
    if (this.#shownVersion === front.version || front.members.length === 0) return;
    this.#shownVersion = front.version;
    const { members } = front.shown();
    const { costs, packed, evaluation } = members[balancedIndex(members.map((member) => member.costs))];
    const { best } = this.#archive;
    [best.cost, best.violation] = [costs[0], 0];
    const values = flipped(this.#objectives, costs);
    this.#tally.setBest(unpackBits(packed, best.string), values[0], 0);
    this.#tally.numbers[Slot.bestEvaluation] = evaluation;
    this.#tally.bestObjectives = valuesByName(this.#objectives, values);
  }

  snapshot(evaluations: number): FrontSnapshot {
    const { members, isThinned } = this.front.shown();
    const size = members[0]?.packed.length ?? 0;
    const strings = new Uint8Array(members.length * size);
    members.forEach(({ packed }, index) => strings.set(packed, index * size));
    return {
      evaluations,
      ...(isThinned && { thinned: true as const }),
      found: Float64Array.from(members, ({ evaluation }) => evaluation),
      values: new Float64Array(members.flatMap(({ costs }) => flipped(this.#objectives, costs))),
      strings,
    };
  }
}
