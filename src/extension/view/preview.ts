import type { PartRead } from '../../node/log/reader.js';
import type { HostMessage } from '../../protocol/run.js';
import { framesForOneMessage } from './feed.js';

/** Each picture delays the reading a little. */
const INTERVAL_MS = 1000;

/** Shows one view a log as far as it has been read. Each frame builds on the one before, so a long log cannot be skimmed. */
export class Preview {
  private due = Infinity;

  constructor(
    private readonly source: { readonly partRead?: PartRead },
    private readonly post: (message: HostMessage) => unknown,
  ) {}

  /** The view was created or has come back, and is empty. */
  ready(): void {
    this.due = -Infinity;
    this.update();
  }

  update(): void {
    const { partRead } = this.source;
    if (!partRead || partRead.state.frames.length === 0 || performance.now() < this.due) return;
    const { state, share } = partRead;
    this.due = performance.now() + INTERVAL_MS;
    this.post({ type: 'preview', start: state.start, frames: framesForOneMessage(state), share });
  }
}
