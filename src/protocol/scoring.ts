// Messages about a run whose scores come from outside.
import type { Told } from '../records/events.js';

/** What has been typed for a solution, and is not recorded yet. */
export interface Draft {
  /** By the key of a field. Those of the rules are shown once they have a text, even an empty one. */
  texts: Record<string, string | undefined>;
  /** It is meant to replace a recorded score. */
  corrects?: boolean;
}

/** By the solution's id. */
export type Drafts = Record<string, Draft | undefined>;

export type ScoringRequest =
  | { type: 'tell'; id: number; score: Told; corrects?: boolean }
  | { type: 'ask'; count: number }
  | { type: 'keepDrafts'; drafts: Drafts };

/** Each follows the snapshot that shows its effect. */
export type ScoringReply =
  | { type: 'told'; id: number; refusal?: string }
  /** `note` says why fewer came than were asked for, or none. */
  | { type: 'asked'; ids: number[]; note?: string };

/** How many solutions Score by Hand asks for, until the user types another number. */
export const USUAL_COUNT = 4;
