import type { FrontMethod } from '../front-method.js';

/** A method that improves one member over several generations. */
export interface RoundMethod extends FrontMethod {
  readonly isUnderWay: boolean;
  /** The string of the best solution of its last round, if that was better than its start. */
  readonly found?: Uint8Array;
  /** How much better, in widths of the front. */
  readonly depth: number;
}
