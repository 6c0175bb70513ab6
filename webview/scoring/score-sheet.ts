import type { Draft, Drafts, ScoringReply, ScoringRequest } from '../../src/protocol/scoring.js';
import type { Told } from '../../src/records/events.js';
import type { AskedSolution } from '../../src/records/outside.js';
import type { RunState } from '../../src/records/state.js';
import { without } from '../../src/records/without.js';
import { type Fields, fieldsOf, Mistake, readScore, textsOf } from './typed-score.js';

/** A field of a solution, by default its first; or the button that asks for more. */
export type FocusTarget = { id: number; field?: string } | 'more';

/** What the user has typed and sent for one log. A draft goes only once the log has its score, or the user drops it. */
export class ScoreSheet {
  state!: RunState;
  fields!: Fields;
  /** Why a solution's draft was not recorded. */
  readonly complaints = new Map<number, { message: string; field?: string }>();
  /** The solutions whose score is on its way to the log. */
  readonly sent = new Set<number>();
  /** The solution that was last recorded from this page. */
  lastRecorded?: number;
  isAsking = false;
  /** Why the last ask gave fewer solutions than were wanted. */
  askNote?: string;
  /** The page clears it once the focus is there. */
  wantedFocus?: FocusTarget;

  constructor(
    state: RunState,
    public drafts: Drafts,
    private readonly send: (request: ScoringRequest) => void,
    private readonly redraw: () => void,
  ) {
    this.show(state);
  }

  /** The same run, as its log is now. */
  show(state: RunState): this {
    this.state = state;
    this.fields = fieldsOf(state);
    return this;
  }

  /** Those that wait, and those that were scored and have a draft, in the order of their ids. */
  get rows(): AskedSolution[] {
    const all = this.state.outside?.solutions ?? [];
    return all.filter(({ id, score }) => score === undefined || this.drafts[id]);
  }

  type(id: number, field: string, text: string): void {
    this.complaints.delete(id);
    this.setDraft(id, { ...this.drafts[id], texts: { ...this.drafts[id]?.texts, [field]: text } });
  }

  showRules(id: number): void {
    const [field] = this.fields.rules;
    this.wantedFocus = { id, field };
    this.type(id, field, '');
  }

  /** Enter leads on to an empty field, and records once there is none. */
  enter(solution: AskedSolution, from: string): void {
    const { id } = solution;
    const texts = this.drafts[id]?.texts ?? {};
    try {
      this.record(solution, readScore(texts, this.fields));
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      const isYetToType =
        !texts[error.field]?.trim() && texts[from]?.trim() && this.fields.scores.includes(from);
      if (!isYetToType) this.complaints.set(id, error);
      this.focus({ id, field: error.field });
    }
  }

  record(solution: AskedSolution, score: Told): void {
    const { id } = solution;
    if (this.sent.has(id)) return;
    const draft = this.drafts[id] ?? { texts: {} };
    // A score that came from elsewhere is replaced only by someone who has seen it.
    if (solution.score !== undefined && !draft.corrects) {
      this.complaints.set(id, {
        message: 'Press Enter again to replace that score, or Escape to keep it.',
      });
      return this.setDraft(id, { ...draft, corrects: true });
    }
    this.complaints.delete(id);
    this.sent.add(id);
    this.send({ type: 'tell', id, score, corrects: draft.corrects });
    this.focus(this.after(id));
  }

  correct({ id, score }: AskedSolution): void {
    this.wantedFocus = { id };
    const texts = this.drafts[id]?.texts ?? (score === undefined ? {} : textsOf(score, this.fields));
    this.setDraft(id, { texts, corrects: true });
  }

  cancel(id: number): void {
    this.complaints.delete(id);
    this.wantedFocus = this.after(id);
    this.setDraft(id, undefined);
  }

  ask(count: number): void {
    if (this.isAsking) return;
    this.askNote = undefined;
    if (Number.isSafeInteger(count) && count > 0) {
      this.isAsking = true;
      this.send({ type: 'ask', count });
    } else this.askNote = 'Type how many more you want, as a whole number above 0.';
    this.redraw();
  }

  receive(reply: ScoringReply): void {
    if (reply.type === 'asked') {
      [this.isAsking, this.askNote] = [false, reply.note];
      // The user may have gone on to type elsewhere.
      if (reply.ids.length > 0 && document.activeElement?.closest('.more'))
        this.wantedFocus = { id: reply.ids[0] };
      return this.redraw();
    }
    this.sent.delete(reply.id);
    if (reply.refusal === undefined) {
      this.lastRecorded = reply.id;
      return this.setDraft(reply.id, undefined);
    }
    this.complaints.set(reply.id, { message: `Not recorded. ${reply.refusal}` });
    // The row stays, to say so, even if the solution was scored elsewhere.
    this.setDraft(reply.id, this.drafts[reply.id] ?? { texts: {} });
  }

  focus(target: FocusTarget): void {
    this.wantedFocus = target;
    this.redraw();
  }

  /** The next row that is left to do, going round to the first. */
  private after(done: number): FocusTarget {
    const left = this.rows.filter(({ id }) => id !== done && !this.sent.has(id));
    const next = left.find(({ id }) => id > done) ?? left.at(0);
    return next ? { id: next.id } : 'more';
  }

  private setDraft(id: number, draft: Draft | undefined): void {
    this.drafts = draft ? { ...this.drafts, [id]: draft } : without(this.drafts, [String(id)]);
    this.send({ type: 'keepDrafts', drafts: this.drafts });
    this.redraw();
  }
}
