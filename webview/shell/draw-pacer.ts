/** A rest this many times as long as a draw keeps drawing under a fifth of the time, compositing included. */
const REST_PER_COST = 6;
const MIN_REST_MS = 80;

/** Merges requests into draws, and rests after each in proportion to its cost. */
export class DrawPacer {
  private busy = false;
  private wanted = false;
  private lastCost = 0;
  private waiting: (() => void)[] = [];

  /** `draw` resolves to the milliseconds that it took. */
  constructor(private readonly draw: () => Promise<number>) {}

  /** `onRested` is called after the draw that serves this request, and the rest that follows it. */
  request(onRested?: () => void): void {
    this.wanted = true;
    if (onRested) this.waiting.push(onRested);
    if (!this.busy) void this.drawThenRest();
  }

  private async drawThenRest(): Promise<void> {
    const served = this.waiting.splice(0);
    this.busy = true;
    this.wanted = false;
    let cost = 0;
    try {
      cost = await this.draw();
    } finally {
      // One slow draw, such as the first, must not freeze the view.
      const usualCost = Math.min(cost, this.lastCost);
      const rest = Math.max(MIN_REST_MS, REST_PER_COST * usualCost);
      this.lastCost = cost;
      setTimeout(() => {
        this.busy = false;
        for (const onRested of served) onRested();
        if (this.wanted && !this.busy) void this.drawThenRest();
      }, rest);
    }
  }
}
