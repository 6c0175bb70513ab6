import type { Member } from '../archive/front.js';
import { bestFor } from './directions.js';
import { loadOf } from './foresight.js';
import type { FrontRun, Result } from './front-method.js';

/** A parent is the most hopeful of up to this many members, or this often an end of the front. */
const RIVALS = 8;
const END_SHARE = 0.15;
/** A member keeps this much of its hope after each generation of its neighbours. */
const FADING = 0.5;

interface Note {
  /** What its neighbours may gain. */
  hope: number;
  load: number;
}

/** What is known of each member of the front besides its costs. */
export class Notes {
  /** By the evaluation that found the member. */
  private notes = new Map<number, Note>();
  readonly #run: FrontRun;

  constructor(run: FrontRun) {
    this.#run = run;
  }

  /** Takes the result of the latest evaluation. */
  add(result: Result): void {
    const { front, evaluations } = this.#run;
    if (result.gain === 0) return;
    this.notes.set(evaluations, { hope: result.gain, load: loadOf(result) });
    if (this.notes.size > 2 * front.members.length + 100)
      this.notes = new Map(front.members.map((member) => [member.evaluation, this.of(member)]));
  }

  of({ evaluation }: Pick<Member, 'evaluation'>): Note {
    return this.notes.get(evaluation) ?? { hope: 0, load: 0 };
  }

  /** The index of a member whose neighbours are worth trying. */
  pick(): number {
    const { front, random, focus } = this.#run;
    const { members } = front;
    if (focus) return members.indexOf(bestFor(front, focus));
    let best = random.pick(members.length);
    if (random.uniform() < END_SHARE) {
      const k = random.pick(front.objectives);
      for (let i = 0; i < members.length; i++) if (members[i].costs[k] < members[best].costs[k]) best = i;
      return best;
    }
    for (let rival = random.pick(RIVALS); rival > 0; rival--) {
      const other = random.pick(members.length);
      if (this.of(members[other]).hope > this.of(members[best]).hope) best = other;
    }
    return best;
  }

  review(member: Pick<Member, 'evaluation'>, gain: number): void {
    const note = this.of(member);
    note.hope = FADING * note.hope + (1 - FADING) * gain;
  }
}
